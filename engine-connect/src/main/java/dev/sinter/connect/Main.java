package dev.sinter.connect;

import dev.sinter.Session;
import java.util.concurrent.CountDownLatch;

/** The command {@code serve}. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        Session.Builder session = Session.builder();
        int port = 0;
        for (int i = 1; i + 1 < arguments.length; i += 2) {
            if (arguments[i].equals("--port")) {
                port = Integer.parseInt(arguments[i + 1]);
            } else {
                String[] setting = arguments[i + 1].split("=", 2);
                session.config(setting[0], setting[1]);
            }
        }
        System.out.println(
                ConnectServer.builder(session.build()).port(port).start().url());
        new CountDownLatch(1).await();
    }
}
