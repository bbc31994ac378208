package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any legal name or string in the user's code is safe in generated code. */
class NamesTest {
    @TempDir
    Path classes;

    @Test
    void fieldsMayBeNamedAsAnythingThatGeneratedCodeUses() throws Exception {
        Object result = Program.of("""
                @Structured class R {
                  String TYPE = "a", TYPE_ = "b", dev, java, app, DataTypes, Column, R_Types, Bytes, STRING_TYPE, $L, größe = "g", 名前;
                  int row = 1, out, in, at, bytes, built, source, field, hash, a, b, yield, var, record, Row;
                }

                @Structured record Q(int row, int out, int in, int at, int bytes, int built, int source, int dev, int java, int Q, int q, int yield) {}

                class Main {
                  static Object run() {
                    R r = R_.TYPE.serializer().fromBytes(R_.TYPE.serializer().toBytes(new R()));
                    Q q = Q_.TYPE.serializer().fromBytes(Q_.TYPE.serializer().toBytes(new Q(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)));
                    return R_.TYPE__.get(r) + R_.TYPE_.get(r) + R_.größe.get(r) + R_.row.get(r) + Q_.Q.get(q) + Q_.q.get(q);
                  }
                }
                """).run(classes);

        assertThat(result).isEqualTo("abg11011");
    }

    @Test
    void classesMayShareTheirNamesWithEachOtherAndWithTheJdks() throws Exception {
        Object result = Program.of("""
                package north; public record Site(int n) {}

                package south; public record Site(long s) {}

                record String(int length) {}

                record Override(int a) {}

                record Object(int b) {}

                record Cell(int c) {}

                record LinkCodec(int d) {}

                record Instance(int e) {}

                record ROW(int f) {}

                @Structured record Link(north.Site a, south.Site b, String s, Override o, Object x, Cell c, LinkCodec l, java.lang.String text) {}

                @ScalarFunction class F { Instance eval(String s, ROW r) { return new Instance(s.length()); } }

                class Main {
                  static java.lang.Object run() {
                    Link link = new Link(new north.Site(1), new south.Site(2), new String(3), null, null, null, null, "t");
                    return Link_.TYPE.serializer().fromBytes(Link_.TYPE.serializer().toBytes(link)).equals(link);
                  }
                }
                """).run(classes);

        assertThat(result).isEqualTo(true);
    }

    @Test
    void aGeneratedNameThatIsTakenGetsMoreUnderscores() {
        Program program = Program.of("""
                class A { @Structured record B_C() {} }

                class A_B { @Structured record C() {} }

                @Structured record Taken() {}

                class Taken_ {}
                """);

        assertThat(program.reports()).isEmpty();
        assertThat(program.generated().keySet()).contains("app/A_B_C_.java", "app/A_B_C__.java", "app/Taken__.java");
    }

    @Test
    void anOptionChangesTheSuffix() throws Exception {
        Object result = Program.of("""
                @Structured record R(int n) {}

                class Main { static Object run() { return RMeta.TYPE.toString(); } }
                """).withOptions("-Amillrace.suffix=Meta").run(classes);

        assertThat(result).isEqualTo("ROW<`n` INT NOT NULL>");
    }

    @Test
    void functionsAndQueriesMayUseAnyNames() throws Exception {
        Object result =
                Program.of("""
                @Structured record In(int row, String out, int context) {}

                @ScalarFunction("*/ $T \\"\\\\u002a/ @deprecated") record Odd(int instantiator, int dev) {
                  int eval(int row, int function, int context, int java, int thrown) { return row + function + instantiator; }
                }

                @AggregateFunction("class") class Fold {
                  static class Instance { long accumulator; }
                  void accumulate(Instance function, int accumulator, int... i) { function.accumulator += accumulator; }
                  long getValue(Instance out) { return out.accumulator; }
                }

                @Pipeline(functions = {Odd.class, Fold.class}) interface P {
                  record Implementation(long hashCode$) {}
                  record Flow() {}
                  @Sql("SELECT `*/ $T \\"\\\\u002a/ @deprecated`(row, context, 0, 0, 0) + :context + :out AS `int` FROM `row` /* \\\\u000a */")
                  Table<Row> apply(dev.millrace.pipeline.Flow<In> row, int context, int out);
                  @Sql("SELECT class(row) AS `hashCode$` FROM t GROUP BY out, context + 1")
                  Table<Implementation> apply(dev.millrace.pipeline.Flow<In> t);
                }

                class Main {
                  static Object run() {
                    P p = P_.of(Odd_.of(100, 0));
                    Flow<In> in = Flow.of(In_.TYPE, List.of(new In(1, "o", 2)));
                    return p.apply(in, 10, 20).toList() + " " + p.apply(in).toList();
                  }
                }
                """).withOptions("-Xdoclint:all/private,-missing").run(classes);

        assertThat(result).isEqualTo("[[133]] [Implementation[hashCode$=1]]");
    }

    @Test
    void aPropertyOrAColumnMayBeNamedAsAKeyword() throws Exception {
        Object result = Program.of("""
                @Structured class Option {
                  private String _default;
                  private int case_;
                  private boolean isFinal;
                  private long max_count;
                  String getDefault() { return _default; }
                  void setDefault(String value) { _default = value; }
                  int getCase() { return case_; }
                  void setCase(int value) { case_ = value; }
                  boolean isFinal() { return isFinal; }
                  void setFinal(boolean value) { isFinal = value; }
                  long maxCount() { return max_count; }
                  void maxCount(long value) { max_count = value; }
                }

                @Pipeline interface P {
                  @Sql("SELECT _default AS `default`, case_ AS `new`, isFinal AS `final`, max_count FROM t") Flow<Row> q(Flow<Option> t);
                }

                class Main {
                  static Object run() {
                    Option option = new Option();
                    option.setDefault("d");
                    option.setCase(2);
                    option.setFinal(true);
                    option.maxCount(3);
                    Option read = Option_.TYPE.serializer().fromBytes(Option_.TYPE.serializer().toBytes(option));
                    return P_.of().q(Flow.of(Option_.TYPE, List.of(read))).toList().get(0).asMap().toString();
                  }
                }
                """).run(classes);

        assertThat(result).isEqualTo("{default=d, new=2, final=true, max_count=3}");
    }
}
