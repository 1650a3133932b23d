package dev.sinter.metrics;

/**
 * One change that a rule made to the logical plan. Each plan is text with one operator a line, as in {@code EXPLAIN
 * EXTENDED}; a very long one is cut, and its last line says so.
 *
 * @param batch the name of the group of rules that was running
 */
public record OptimizerStep(String batch, String rule, String before, String after) {}
