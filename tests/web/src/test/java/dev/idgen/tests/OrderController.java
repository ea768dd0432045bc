package dev.idgen.tests;

import dev.idgen.PublicId;
import dev.idgen.PublicIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Most methods answer with the plain ids that they were given. */
@RestController
class OrderController {

    record OrderView(@PublicId("order") long id, int quantity) {}

    record Search(
            @PublicId("order") Long after,
            @PublicId("order") List<Long> ids) {}

    static class Form {
        @PublicId("order")
        private Long id;

        @PublicId("order")
        private final List<Long> ids = new ArrayList<>();

        public List<Long> getIds() {
            return ids;
        }

        public Long getId() {
            return id;
        }

        public void setId(Long id) {
            this.id = id;
        }

        public void setOther(@PublicId("order") Long other) {
            this.id = other;
        }
    }

    private final PublicIds publicIds;

    OrderController(PublicIds publicIds) {
        this.publicIds = publicIds;
    }

    @GetMapping("/orders/{id}")
    OrderView order(@PathVariable @PublicId("order") long id) {
        return new OrderView(id, 3);
    }

    @PostMapping("/orders")
    String body(@RequestBody OrderView order) {
        return "" + order.id();
    }

    @GetMapping("/param")
    String param(@RequestParam(required = false) @PublicId("order") Long id) {
        return "" + id;
    }

    @GetMapping("/int")
    String narrow(@RequestParam @PublicId("order") int id) {
        return "" + id;
    }

    @GetMapping("/optional")
    String optional(@RequestParam @PublicId("order") Optional<Long> id) {
        return "" + id.orElse(null);
    }

    @GetMapping("/list")
    String list(@RequestParam @PublicId("order") List<Long> id) {
        return "" + id;
    }

    @GetMapping("/search")
    String search(Search search) {
        return search.after() + " " + search.ids();
    }

    @GetMapping("/form")
    String form(Form form) {
        return "" + (form.getIds().isEmpty() ? form.getId() : form.getIds());
    }

    @GetMapping("/code")
    String code(@RequestParam String token) {
        long id = publicIds.decode("order", token);
        return "" + id;
    }

    @GetMapping("/plain")
    String plain(@RequestParam long id) {
        return "" + id;
    }
}
