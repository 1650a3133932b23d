package dev.sinter.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimingTest {
    @Test
    void warmTimeIsTheMedianOfTheLaterHalf() {
        assertThat(Timing.of("q", new double[] {90, 50, 40, 3, 30, 5})).isEqualTo(new Timing("q", 90, 5));
    }

    @Test
    void threeRunsAverageTheLastTwo() {
        assertThat(Timing.of("q", new double[] {90, 6, 4})).isEqualTo(new Timing("q", 90, 5));
    }
}
