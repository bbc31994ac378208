package dev.millrace.benchmarks.serializers;

import dev.millrace.benchmarks.handwritten.Buffer;
import dev.millrace.benchmarks.handwritten.Format;
import dev.millrace.spi.codec.Input;
import dev.millrace.spi.codec.Output;
import dev.millrace.types.Serializer;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** The serializers that are compared. */
public enum Contender {
    HAND_WRITTEN {
        @Override
        <T> RoundTrip<T> roundTrip(Shape<T> shape) {
            Format<T> format = shape.format();
            Buffer buffer = new Buffer();
            return value -> {
                buffer.rewind();
                format.write(value, buffer);
                buffer.rewind();
                return format.read(buffer);
            };
        }
    },

    MILLRACE {
        @Override
        <T> RoundTrip<T> roundTrip(Shape<T> shape) {
            Serializer<T> serializer = shape.type().serializer();
            Output out = new Output();
            Input in = new Input(out.buffer());
            return value -> {
                out.clear();
                serializer.write(value, out);
                in.reset(out.buffer(), 0, out.size());
                return serializer.read(in);
            };
        }
    },

    FLINK {
        @Override
        <T> RoundTrip<T> roundTrip(Shape<T> shape) {
            SerializerConfigImpl config = new SerializerConfigImpl();
            config.setGenericTypes(false); // fails where Flink would fall back to Kryo
            TypeSerializer<T> serializer = TypeInformation.of(shape.javaClass()).createSerializer(config);
            DataOutputSerializer out = new DataOutputSerializer(128);
            DataInputDeserializer in = new DataInputDeserializer();
            return value -> {
                out.clear();
                serializer.serialize(value, out);
                in.setBuffer(out.getSharedBuffer(), 0, out.length());
                return serializer.deserialize(in);
            };
        }
    };

    abstract <T> RoundTrip<T> roundTrip(Shape<T> shape);
}
