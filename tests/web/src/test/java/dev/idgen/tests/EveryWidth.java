package dev.idgen.tests;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.idgen.DistributedId;

/** An id from each kind of generator, on either side of 2^53. */
@JsonPropertyOrder({"plain", "wide", "flake", "eight", "nine", "small", "other"})
record EveryWidth(
        @DistributedId Long plain,
        @DistributedId("wide") Long wide,
        @DistributedId("flake") long flake,
        @DistributedId("eight") Long eight,
        @DistributedId("nine") Long nine,
        @DistributedId("wide") Integer small,
        Long other) {

    static final String[] SETTINGS = {
        "idgen.daily.zone=UTC",
        "idgen.generators.wide.segment.wide=true",
        "idgen.generators.flake.strategy=snowflake",
        "idgen.generators.eight.strategy=segment-daily",
        "idgen.generators.nine.strategy=segment-daily",
        "idgen.generators.nine.daily.digits=9"
    };

    static final EveryWidth ONES = new EveryWidth(1L, 1L, 1, 1L, 1L, 1, 1L);

    static final String JSON = """
            {"plain":1,"wide":"1","flake":"1","eight":1,"nine":"1","small":1,"other":1}""";
}
