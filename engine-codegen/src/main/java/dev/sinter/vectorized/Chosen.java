package dev.sinter.vectorized;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;

/** The words of CASE and COALESCE. Each condition sees only the rows that are still open, and each value only its own. */
final class Chosen extends WordColumn {
    private final Condition[] conditions;

    /** One for each condition, and one for the rows that pass none. */
    private final WordColumn[] choices;

    private int[] open = {};
    private int[] passed = {};

    Chosen(Expression choice, BatchInterpreter owner) {
        super(owner, false);
        int branches = choice instanceof CaseWhen caseWhen
                ? caseWhen.branches()
                : choice.children().size() - 1;
        conditions = new Condition[branches];
        choices = new WordColumn[branches + 1];
        for (int i = 0; i < branches; i++) {
            Expression value = choice instanceof CaseWhen caseWhen ? caseWhen.value(i) : choice.child(i);
            conditions[i] =
                    owner.condition(choice instanceof CaseWhen caseWhen ? caseWhen.condition(i) : new IsNotNull(value));
            choices[i] = owner.words(value);
        }
        choices[branches] = owner.words(choice.child(choice.children().size() - 1));
    }

    @Override
    void compute(int[] rows, int count, int size) {
        StepContext context = owner.context;
        values = context.room(values, size);
        nulls = nulls == null ? null : context.room(nulls, size);
        open = context.room(open, count);
        passed = context.room(passed, count);
        int left = Condition.all(rows, count, open);
        for (int i = 0; i < conditions.length && left > 0; i++) {
            context.looped(6L * left);
            int taken = conditions[i].select(open, left, passed);
            take(choices[i], passed, taken);
            left = taken == left ? 0 : SelectionLoops.without(passed, taken, open, left, open);
        }
        take(choices[conditions.length], open, left);
    }

    private void take(WordColumn choice, int[] rows, int count) {
        if (count == 0) {
            return;
        }
        choice.evaluate(rows, count);
        WordLoops.copy(choice.values, rows, count, values);
        if (choice.nulls != null) {
            nulls = nulls == null ? new boolean[values.length] : nulls;
            WordLoops.copy(choice.nulls, rows, count, nulls);
        } else if (nulls != null) {
            WordLoops.fill(false, rows, count, nulls);
        }
    }
}
