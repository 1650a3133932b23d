package dev.sinter.transaction;

import dev.sinter.context.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The committed states of a table or a catalog: the latest, and those earlier ones that somebody can still see. A table
 * takes part in transactions by reading and changing its state through one of these. Readers never wait.
 *
 * <pre>
 * latest, since 9  --&gt;  since 4  --&gt;  since 0
 *                          ^             ^
 *                     a query at 6    a transaction at 2, which keeps its own changes in its Workspace
 * </pre>
 */
public final class Versioned<S, C> {
    private final Participant<S, C> participant;
    private final Resource resource;
    private volatile Published<S> head;

    private static final class Published<S> {
        final S state;
        final long since;
        final boolean dropped;
        long until = Long.MAX_VALUE;
        volatile @Nullable Published<S> older;

        Published(S state, long since, boolean dropped, @Nullable Published<S> older) {
            this.state = state;
            this.since = since;
            this.dropped = dropped;
            this.older = older;
        }
    }

    public Versioned(S initial, Participant<S, C> participant) {
        this(initial, participant, new Resource());
    }

    /** One that has its lock in common with others. */
    public Versioned(S initial, Participant<S, C> participant, Resource resource) {
        this.participant = participant;
        this.resource = resource;
        participant.hold(initial);
        head = new Published<>(initial, Timeline.now(), false, null);
    }

    public Resource resource() {
        return resource;
    }

    Participant<S, C> participant() {
        return participant;
    }

    /** The state that was committed last. */
    public S latest() {
        return head.state;
    }

    /** The state that a statement sees, with its own and its transaction's changes; or null if the table is dropped. */
    public @Nullable S read(Cancellation cancellation) {
        OpenTransaction open = OpenTransaction.withSnapshot(cancellation);
        if (open != null) {
            return open.read(this);
        }
        Transaction statement = Transaction.of(cancellation);
        return statement == null ? at(ReadView.momentOf(cancellation)) : statement.read(this);
    }

    /** Null if the table was dropped by then. One that is younger gives the oldest state that it has. */
    @Nullable
    S at(long moment) {
        Published<S> found = head;
        for (Published<S> older = found.older; found.since > moment && older != null; older = found.older) {
            found = older;
        }
        return found.dropped ? null : found.state;
    }

    /**
     * Changes the state as a part of a statement, or as a statement of its own. A table that has no name and that no
     * statement has claimed is the caller's alone, and changes at once.
     *
     * @param how gets the state to build on, which is the one that the statement has read, if it has read any
     */
    public void change(Cancellation cancellation, Function<S, Changed<S, C>> how) {
        Transaction statement = Transaction.of(cancellation);
        if (statement != null && (resource.named || statement.hasTarget(resource))) {
            statement.change(this, how);
        } else if (resource.named) {
            Transaction.run(cancellation, own -> {
                own.readOnce();
                own.change(this, how);
                return this;
            });
        } else {
            maintain(cancellation, state -> how.apply(state).state());
        }
    }

    // For the catalog, which is also reached without a statement's cancellation

    /** As {@link #read}, but a writing statement does not come to depend on the state. */
    public S peek(Cancellation cancellation) {
        OpenTransaction open = OpenTransaction.withSnapshot(cancellation);
        S seen = open != null ? open.peek(this) : at(ReadView.momentOf(cancellation));
        return seen != null ? seen : latest();
    }

    /** The state for the {@link Transaction#onCommit step} that this thread runs, or else for a session. */
    public S peek(TransactionSlot session) {
        Transaction stepping = Transaction.stepping();
        if (stepping != null) {
            return stepping.peekInStep(this);
        }
        OpenTransaction open = session.current();
        S seen = open != null && open.hasSnapshot() ? open.peek(this) : at(session.moment());
        return seen != null ? seen : latest();
    }

    /** Whether there has been a commit since the snapshot of the open transaction that is committing. */
    public boolean hasChangedUnder(Cancellation commit) {
        OpenTransaction open = OpenTransaction.of(commit);
        return open != null && open.isBefore(head.since);
    }

    /** Changes the state within a {@link Transaction#step}. */
    public void edit(Function<S, Changed<S, C>> how) {
        Objects.requireNonNull(Transaction.stepping(), "not in a step").editInStep(this, how);
    }

    // Outside transactions

    /** Gives the same rows another form, between commits. No log is told, and no transaction conflicts with it. */
    public void maintain(Cancellation cancellation, UnaryOperator<S> how) {
        Transaction statement = Transaction.of(cancellation);
        if (statement != null && statement.holds(resource)) {
            reform(how);
            return;
        }
        resource.lock(cancellation);
        try {
            reform(how);
        } finally {
            resource.unlock();
        }
    }

    /** As {@link #maintain}, unless that would have to wait. Says whether it ran. */
    public boolean tryMaintain(UnaryOperator<S> how) {
        if (!resource.tryLock()) {
            return false;
        }
        try {
            reform(how);
            return true;
        } finally {
            resource.unlock();
        }
    }

    private void reform(UnaryOperator<S> how) {
        if (!head.dropped) {
            reset(how.apply(head.state));
        }
    }

    /** Puts a state in the place of the latest, for a caller who knows that nobody else is changing it. */
    public void reset(S state) {
        participant.hold(state);
        S unused = state;
        synchronized (Timeline.LOCK) {
            Published<S> before = head;
            if (!before.dropped) {
                head = new Published<>(state, before.since, false, before.older);
                unused = before.state;
            }
        }
        participant.release(unused);
    }

    /** Ends the table. Those who read at an earlier moment keep their state, and those about to change it conflict. */
    public void discard(S empty) {
        List<Runnable> releases = new ArrayList<>();
        synchronized (Timeline.LOCK) {
            if (!head.dropped) {
                Transaction.remove(resource);
                install(empty, true, releases);
            }
        }
        releases.forEach(Runnable::run);
    }

    /** The timeline's lock is held, and the caller runs the releases once it is not. */
    void publish(S state, List<Runnable> releases) {
        if (!head.dropped) {
            install(state, false, releases);
        }
    }

    private void install(S state, boolean dropped, List<Runnable> releases) {
        participant.hold(state);
        long moment = Timeline.advance();
        resource.changedAt = moment;
        head.until = moment;
        head = new Published<>(state, moment, dropped, head);
        if (prune(releases)) {
            Timeline.noteHistory(this);
        }
    }

    /** Forgets the earlier states that nobody can see, and says whether any are left. The timeline's lock is held. */
    boolean prune(List<Runnable> releases) {
        Published<S> kept = head;
        for (Published<S> next = kept.older; next != null; next = next.older) {
            if (Timeline.isRead(next.since, next.until)) {
                kept = next;
            } else {
                S unseen = next.state;
                kept.older = next.older;
                releases.add(() -> participant.release(unseen));
            }
        }
        return head.older != null;
    }
}
