package dev.idgen.internal.controllers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.idgen.IdRefusedException;
import dev.idgen.PublicId;
import dev.idgen.internal.json.TokenLimits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;

/** Tries Spring MVC's converters on a public id, which also finds those that idgen does not know. */
final class ConverterProbe {

    private static final long ID = 8_102_938_475L;

    /** These take only classes with their own annotations, so they cannot be tried. */
    private static final String BLIND = "org\\.springframework\\..*\\.(Jaxb2|Marshalling|KotlinSerialization).*";

    /** Public, since some serializers see nothing else. */
    public static final class Sample {
        @PublicId("sample")
        private long id;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }
    }

    private final List<HttpMessageConverter<Object>> converters = new ArrayList<>();

    @SuppressWarnings("unchecked")
    ConverterProbe(List<?> converters) {
        converters.forEach(converter -> this.converters.add((HttpMessageConverter<Object>) converter));
    }

    List<IdRefusedException> problemsOf(List<Class<?>> written, List<Class<?>> read) {
        List<IdRefusedException> problems = new ArrayList<>();
        for (HttpMessageConverter<Object> converter : converters) {
            boolean isBlind = converter.getClass().getName().matches(BLIND);
            List<Class<?>> shown = written.stream()
                    .filter(type -> isChosen(converter, (each, media) -> each.canWrite(type, media)))
                    .filter(type -> isBlind || failsToWrite(converter))
                    .toList();
            List<Class<?>> accepted = read.stream()
                    .filter(type -> isChosen(converter, (each, media) -> each.canRead(type, media)))
                    .filter(type -> isBlind || failsToRead(converter))
                    .toList();
            String names = Stream.concat(shown.stream(), accepted.stream())
                    .distinct()
                    .map(TokenLimits::names)
                    .collect(joining(", "));
            if (!names.isEmpty()) {
                problems.add(new IdRefusedException(
                        converter.getClass().getName() + " cannot " + (shown.isEmpty() ? "read" : "write")
                                + " the tokens of " + names + ".",
                        "Use Jackson, Gson or fastjson2 in its place, or make these properties strings and call the"
                                + " PublicIds bean."));
            }
        }
        return problems;
    }

    /** Spring keeps its default converters behind the application's, where no request gets to them. */
    private boolean isChosen(
            HttpMessageConverter<Object> converter, BiPredicate<HttpMessageConverter<Object>, MediaType> takes) {
        List<HttpMessageConverter<Object>> earlier = converters.subList(0, converters.indexOf(converter));
        return converter.getSupportedMediaTypes().stream()
                .anyMatch(media ->
                        takes.test(converter, media) && earlier.stream().noneMatch(other -> takes.test(other, media)));
    }

    private static boolean failsToWrite(HttpMessageConverter<Object> converter) {
        Sample sample = new Sample();
        sample.setId(ID);
        Response response = new Response(new HttpHeaders(), new ByteArrayOutputStream());
        try {
            converter.write(sample, null, response);
            return response.bytes().toString(UTF_8).contains(Long.toString(ID));
        } catch (IOException | RuntimeException e) {
            return isRefusal(e);
        }
    }

    private static boolean failsToRead(HttpMessageConverter<Object> converter) {
        HttpHeaders headers = new HttpHeaders();
        headers.setContentType(MediaType.APPLICATION_JSON);
        try {
            return converter.read(Sample.class, new Request(headers, "{\"id\":" + ID + "}")) instanceof Sample sample
                    && sample.getId() == ID;
        } catch (IOException | RuntimeException e) {
            return isRefusal(e);
        }
    }

    /** Any other failure says nothing: the converter may need a request, or rightly reject the plain id. */
    private static boolean isRefusal(Exception failure) {
        return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
                .contains("@PublicId");
    }

    private record Response(HttpHeaders headers, ByteArrayOutputStream bytes) implements HttpOutputMessage {
        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public OutputStream getBody() {
            return bytes;
        }
    }

    private record Request(HttpHeaders headers, String json) implements HttpInputMessage {
        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public InputStream getBody() {
            return new ByteArrayInputStream(json.getBytes(UTF_8));
        }
    }
}
