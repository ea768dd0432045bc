package dev.idgen.tests;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONB;
import com.alibaba.fastjson2.JSONReader;
import com.alibaba.fastjson2.JSONWriter;
import com.google.gson.Gson;
import jakarta.json.bind.Jsonb;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** One way to write and read JSON. */
record Serializer(String name, Function<Object, String> writer, BiFunction<String, Class<?>, Object> reader) {

    /** The class JSON of fastjson 1 or of its stand-in. */
    static Stream<Serializer> fastjson1(String name, Class<?> json) {
        Function<Object, String> text = value -> (String) call(json, "toJSONString", Object.class, value);
        BiFunction<String, Class<?>, Object> read = (source, type) -> ReflectionUtils.invokeMethod(
                ClassUtils.getMethod(json, "parseObject", String.class, Class.class), null, source, type);
        return Stream.of(
                new Serializer(name, text, read),
                new Serializer(
                        name + " by a tree", value -> text.apply(call(json, "toJSON", Object.class, value)), read));
    }

    static Stream<Serializer> fastjson2() {
        return Stream.of(
                new Serializer("fastjson2", JSON::toJSONString, JSON::parseObject),
                new Serializer(
                        "fastjson2 by a tree",
                        value -> JSON.toJSON(value).toString(),
                        (json, type) -> JSON.parseObject(json).to(type)),
                new Serializer(
                        "fastjson2 by fields",
                        value -> JSON.toJSONString(value, JSONWriter.Feature.FieldBased),
                        (json, type) -> JSON.parseObject(json, type, JSONReader.Feature.FieldBased)),
                new Serializer(
                        "fastjson2 in binary",
                        value -> JSON.toJSONString(JSONB.parse(JSONB.toBytes(value))),
                        (json, type) -> JSONB.parseObject(JSONB.toBytes(JSON.parse(json)), type)));
    }

    static Stream<Serializer> jackson(BeanFactory beans) {
        return Mapper.of(beans).stream()
                .map(mapper -> new Serializer(mapper.jackson().getClass().getName(), mapper::write, mapper::read));
    }

    static Serializer of(Gson gson) {
        return new Serializer("Gson", gson::toJson, gson::fromJson);
    }

    static Serializer of(Jsonb jsonb) {
        return new Serializer("JSON-B", jsonb::toJson, jsonb::fromJson);
    }

    String write(Object value) {
        return writer.apply(value);
    }

    <T> T read(String json, Class<T> type) {
        return type.cast(reader.apply(json, type));
    }

    private static Object call(Class<?> type, String method, Class<?> parameter, Object argument) {
        return ReflectionUtils.invokeMethod(ClassUtils.getMethod(type, method, parameter), null, argument);
    }

    @Override
    public String toString() {
        return name;
    }
}
