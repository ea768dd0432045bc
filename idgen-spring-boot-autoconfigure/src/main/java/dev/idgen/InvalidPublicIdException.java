package dev.idgen;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Some text is not a public id of the expected kind. A controller that lets this escape answers with 400. */
@ResponseStatus(HttpStatus.BAD_REQUEST)
public final class InvalidPublicIdException extends IllegalArgumentException {

    private static final long serialVersionUID = 1;

    public InvalidPublicIdException(String kind) {
        super("Not a public id of the kind '" + kind + "'");
    }
}
