package dev.millrace.tests.state;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.annotations.EventTime;
import dev.millrace.annotations.ProcessFunction;
import dev.millrace.annotations.ScalarFunction;
import dev.millrace.annotations.SideOutput;
import dev.millrace.annotations.Structured;
import dev.millrace.function.Collector;
import dev.millrace.function.Context;
import dev.millrace.function.TimeDomain;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Job;
import dev.millrace.pipeline.Sinks;
import dev.millrace.tests.sensors.AvgTemp_;
import dev.millrace.types.DataType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EventTimeTest {
    @Structured
    record Tick(
            String id,

            @EventTime(maxDelay = "4ms", unit = MILLISECONDS)
            long at) {}

    private static Flow<Tick> ticks(long... times) {
        return Flow.of(
                EventTimeTest_Tick_.TYPE,
                LongStream.of(times).mapToObj(time -> new Tick("a", time)).toList());
    }

    /** Gives the time of each row, and the watermark that it met. */
    @ProcessFunction
    static class Stamp {
        void processElement(Object row, Context<Void> context, Collector<String> out) {
            long watermark = context.timers().currentWatermark();
            out.collect(context.timestamp() + "/"
                    + (watermark == Long.MIN_VALUE ? "start" : watermark == Long.MAX_VALUE ? "end" : watermark));
        }
    }

    private static List<String> stamps(Flow<?> flow) {
        return flow.process(EventTimeTest_Stamp_.of()).toList();
    }

    private static <T> List<String> stamps(DataType<T> type, T row) {
        return stamps(Flow.of(type, List.of(row)));
    }

    @Test
    void theWatermarkTrailsTheLatestRowAndLateRowsStillArrive() {
        assertThat(stamps(ticks(10, 20, 3, 21))).containsExactly("10/start", "20/5", "3/15", "21/15");
    }

    @ProcessFunction
    static class Later {
        @SideOutput
        Collector<Long> fired;

        void processElement(Tick tick, Context<String> context, Collector<String> out) {
            out.collect("row " + tick.at());
            context.timers().registerEventTimeTimer(tick.at() + 1);
            context.timers().deleteEventTimeTimer(tick.at());
        }

        void onTimer(long time, TimeDomain domain, Context<String> context, Collector<String> out) {
            out.collect(domain + " " + context.timestamp());
            fired.collect(time);
            if (time == 100) {
                context.timers().registerProcessingTimeTimer(Long.MAX_VALUE);
            }
        }
    }

    private static Flow<String> later(long... times) {
        return ticks(times).keyBy(EventTimeTest_Tick_.id).process(EventTimeTest_Later_.of());
    }

    @Test
    void aTimerFiresWhenTheWatermarkReachesItOrElseAtTheEnd() {
        assertThat(later(10, 15, 16, 2, 9, 99).toList())
                .containsExactly(
                        "row 10",
                        "row 15",
                        "row 16",
                        "EVENT_TIME 11",
                        "row 2",
                        "row 9",
                        "row 99",
                        "EVENT_TIME 3",
                        "EVENT_TIME 10",
                        "EVENT_TIME 17",
                        "EVENT_TIME 100",
                        "PROCESSING_TIME null");
    }

    @Test
    void whatATimerEmitsHasItsTimeAndGoesAheadOfTheWatermark() {
        assertThat(stamps(later(10, 30))).containsExactly("10/start", "30/5", "11/5", "31/25");
        assertThat(stamps(later(10, 30).sideOutput(EventTimeTest_Later_.fired))).containsExactly("11/5", "31/25");
    }

    @ScalarFunction(vectorized = true)
    record Same(List<Integer> sizes) {
        long[] eval(long[] x) {
            sizes.add(x.length);
            return x;
        }
    }

    @Test
    void aBatchKeepsTheTimesOfItsRowsAndIsCutOnlyByAWatermarkThatIsUsed() {
        List<Integer> sizes = new ArrayList<>();
        Flow<Long> same =
                ticks(10, 8, 9, 20, 19).map(EventTimeTest_Same_.of(sizes).on(EventTimeTest_Tick_.at));

        assertThat(stamps(same)).containsExactly("10/start", "8/5", "9/5", "20/5", "19/15");
        assertThat(same.toList()).hasSize(5);
        assertThat(sizes).containsExactly(1, 3, 1, 5);
    }

    @Test
    void theChangesOfAnAggregateHaveTheTimeOfTheRowThatCausedThem() {
        assertThat(stamps(ticks(10, 8, 20)
                        .keyBy(EventTimeTest_Tick_.id)
                        .aggregate(AvgTemp_.of().on(EventTimeTest_Tick_.at))
                        .changes()))
                .containsExactly("10/start", "8/5", "8/5", "20/5", "20/5");
    }

    @Structured
    record Seconds(@EventTime(unit = SECONDS) Long at) {}

    @Structured
    record Micros(@EventTime(unit = MICROSECONDS) int at) {}

    @Structured
    record Day(@EventTime LocalDate on) {}

    @Structured
    record Zoned(@EventTime OffsetDateTime at, Day issued) {}

    record Header(@EventTime LocalDateTime at) {}

    @Structured
    record Message(Pair undated, Header header) {}

    @Structured
    record Pair(Day first, Day second) {}

    @Test
    void eachKindOfFieldGivesMilliseconds() {
        Day day = new Day(LocalDate.of(1970, 1, 2));

        assertThat(stamps(EventTimeTest_Seconds_.TYPE.notNull(), new Seconds(3L)))
                .containsExactly("3000/start");
        assertThat(stamps(EventTimeTest_Micros_.TYPE, new Micros(-1))).containsExactly("-1/start");
        assertThat(stamps(EventTimeTest_Day_.TYPE, day)).containsExactly("86400000/start");
        assertThat(stamps(EventTimeTest_Zoned_.TYPE, new Zoned(OffsetDateTime.parse("1970-01-01T01:00:02+01:00"), day)))
                .containsExactly("2000/start");
        assertThat(stamps(
                        EventTimeTest_Message_.TYPE,
                        new Message(null, new Header(LocalDateTime.parse("1970-01-01T00:01")))))
                .containsExactly("60000/start");
        assertThat(stamps(EventTimeTest_Pair_.TYPE, new Pair(day, day))).containsExactly("null/start");
    }

    @Test
    void aTimeThatCannotBeHadNamesItsField() {
        assertThatThrownBy(() -> stamps(EventTimeTest_Message_.TYPE, new Message(null, new Header(null))))
                .hasMessageContaining("header.at: the event time is NULL");
        assertThatThrownBy(() -> stamps(EventTimeTest_Seconds_.TYPE, new Seconds(Long.MAX_VALUE)))
                .hasMessageContaining("too far from 1970");
    }

    @Test
    void theTimersOfAnInputThatHasEndedDoNotWaitForAnother() {
        List<Object> seen = new ArrayList<>();

        Job.of(later(5).to(Sinks.forEach(seen::add)), ticks(1, 2, 3).to(Sinks.forEach(seen::add)))
                .run();

        assertThat(seen).containsSubsequence("EVENT_TIME 6", new Tick("a", 3));
    }
}
