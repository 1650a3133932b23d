package dev.sinter.vectorized;

import dev.sinter.vector.Apart;

/** Work on one batch that the JIT compiles {@link Apart apart} from its callers. Its operands are in fields. */
public abstract class Loop implements Runnable {
    private final Runnable self = this;

    public final void runApart() {
        Apart.run(self);
    }
}
