package dev.idgen.redis;

import dev.idgen.daily.RedisScript;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Picks how to send the script through a connection factory. */
public final class RedisScripts {

    static final org.springframework.data.redis.core.script.RedisScript<String> NUMBERS =
            org.springframework.data.redis.core.script.RedisScript.of(
                    new ClassPathResource("numbers.lua", RedisScripts.class), String.class);

    private RedisScripts() {}

    public static RedisScript through(RedisConnectionFactory factory) {
        BlockingScript blocking = new BlockingScript(factory);
        return factory instanceof LettuceConnectionFactory ? new LettuceScript(factory, blocking) : blocking;
    }
}
