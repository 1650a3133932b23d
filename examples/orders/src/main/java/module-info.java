module orders {
    requires dev.sinter;

    // Sinter reads and builds the records, which are not public.
    opens orders to dev.sinter;
}
