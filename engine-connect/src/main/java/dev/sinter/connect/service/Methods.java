package dev.sinter.connect.service;

import com.google.protobuf.MessageLite;
import io.grpc.Detachable;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Describes calls to gRPC. Requests stay bytes in the network's buffers, so that its threads never parse a plan. */
final class Methods {
    static final String SERVICE = "spark.connect.SparkConnectService";

    private Methods() {}

    /** Whoever takes a request must close it. */
    static MethodDescriptor<InputStream, MessageLite> describe(String name, MethodDescriptor.MethodType type) {
        return MethodDescriptor.newBuilder(new RequestMarshaller(), new ResponseMarshaller())
                .setType(type)
                .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, name))
                .build();
    }

    private static final class RequestMarshaller implements MethodDescriptor.Marshaller<InputStream> {
        @Override
        public InputStream stream(InputStream request) {
            return request;
        }

        @Override
        public InputStream parse(InputStream request) {
            return ((Detachable) request).detach();
        }
    }

    private static final class ResponseMarshaller implements MethodDescriptor.Marshaller<MessageLite> {
        @Override
        public InputStream stream(MessageLite response) {
            return new ResponseBytes(response);
        }

        @Override
        public MessageLite parse(InputStream response) {
            throw new UnsupportedOperationException("A server reads no responses");
        }
    }

    /** gRPC drains it, which writes the message straight into the network's buffers. */
    private static final class ResponseBytes extends InputStream implements Drainable, KnownLength {
        private final MessageLite message;
        private @Nullable InputStream rest;

        ResponseBytes(MessageLite message) {
            this.message = message;
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            if (rest != null) {
                return (int) rest.transferTo(target);
            }
            rest = nullInputStream();
            message.writeTo(target);
            return message.getSerializedSize();
        }

        @Override
        public int available() throws IOException {
            return rest == null ? message.getSerializedSize() : rest.available();
        }

        @Override
        public int read() throws IOException {
            return rest().read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return rest().read(into, offset, length);
        }

        private InputStream rest() {
            if (rest == null) {
                rest = message.toByteString().newInput();
            }
            return rest;
        }
    }
}
