package dev.sinter.connect.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.TextFormat;
import dev.sinter.SinterException;
import dev.sinter.connect.arrow.RandomRows;
import dev.sinter.connect.proto.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;
import dev.sinter.types.ops.ValueText;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtoLiteralsTest {
    @Test
    void typesAndConstantsSurviveTheirMessages() {
        RandomRows source = new RandomRows(new Random(1));
        for (int i = 0; i < 300; i++) {
            DataType type = source.type(3);
            assertEquals(type.json(), ProtoTypes.read(ProtoTypes.write(type)).json());
            if (!type.holdsVariant()) {
                Literal constant = new Literal(source.value(type), type);
                Expression.Literal message = ProtoLiterals.write(constant);
                assertEquals(constant, ProtoLiterals.read(message));
                assertEquals(
                        constant,
                        ProtoLiterals.read(message.toBuilder().clearDataType().build()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal { value: '1.5' precision: 10 scale: 0 }           | decimal(10,1) | 1.5
            decimal { value: '12345678901.25' precision: 10 }         | decimal(13,2) | 12345678901.25
            decimal { value: '1E+3' }                                 | decimal(4,0)  | 1000
            decimal { value: '0.001' }                                | decimal(3,3)  | 0.001
            array { elements { long: 1 } elements { null {} } }       | array<bigint> | [1,null]
            specialized_array { ints { values: [1, 2] } }             | array<int>    | [1,2]
            time { nano: 1999999999 precision: 3 }                    | time(3)       | 00:00:01.999
            null { udt { sql_type { var_char { length: 2 } } } }      | string        | NULL
            """)
    void aLiteralGetsTheTypeThatHoldsIt(String message, String type, String text) throws TextFormat.ParseException {
        Literal read = ProtoLiterals.read(TextFormat.parse(message, Expression.Literal.class));
        assertEquals(type, read.type().sql());
        assertEquals(text, read.isNull() ? "NULL" : ValueText.of(read.value(), read.type(), ZoneOffset.UTC));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal { value: 'NaN' }                                                            | 22018
            decimal { value: '1E+999999999' }                                                   | 22003
            time { nano: -1 }                                                                   | 22008
            integer: 1 data_type { string {} }                                                  | 22023
            map { keys { integer: 1 } }  data_type { map { key_type { integer {} } value_type { long {} } } } | 22023
            map { keys [{ integer: 1 }, { integer: 1 }] values [{ long: 1 }, { long: 2 }] }     | 23505
            struct { struct_type { struct {} } elements { long: 1 } }                           | 22023
            null { string { collation: 'UNICODE' } }                                            | 0A000
            null { day_time_interval { start_field: 2 end_field: 1 } }                          | 42K07
            timestamp_ntz_nanos {}                                                              | 0A000
            """)
    void aLiteralThatMakesNoSenseIsRefused(String message, String sqlState) throws TextFormat.ParseException {
        Expression.Literal literal = TextFormat.parse(message, Expression.Literal.class);
        assertEquals(
                sqlState,
                assertThrows(SinterException.class, () -> ProtoLiterals.read(literal))
                        .sqlState());
    }
}
