package dev.idgen.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.test.web.servlet.MockMvc;

/** Each Boot line extends this with its own {@code @WebMvcTest}. */
@ContextConfiguration(classes = OrderController.class)
abstract class WebSliceCases {

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry settings) {
        settings.add("idgen.public-ids.keys", () -> PublicIdsTest.KEY);
        for (String setting : EveryWidth.SETTINGS) {
            String[] pair = setting.split("=", 2);
            settings.add(pair[0], () -> pair[1]);
        }
    }

    @Test
    void tokensWorkWithoutADatabase(@Autowired MockMvc mvc) throws Exception {
        mvc.perform(get("/orders/" + PublicIdsTest.ORDER_2))
                .andExpect(jsonPath("id").value(PublicIdsTest.ORDER_2));
    }

    @Test
    void idsHaveTheJsonTypesOfTheRealApplication(@Autowired BeanFactory beans) {
        assertThat(Mapper.newest(beans).write(EveryWidth.ONES)).isEqualTo(EveryWidth.JSON);
    }
}
