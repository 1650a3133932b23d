package dev.sinter.transaction;

/** What an {@link OpenTransaction} sees of others, and when it conflicts with them. */
public enum Isolation {
    /** Until its first change, each statement sees what is committed by then. From there on it is {@link #SNAPSHOT}. */
    READ_COMMITTED,
    /** It sees all tables as they were at its first statement, and conflicts with those who changed the same rows. */
    SNAPSHOT,
    /** If it changes anything, it also conflicts with those who changed a table that it has read. */
    SERIALIZABLE
}
