package dev.idgen.internal.mybatis.sql;

import java.util.Locale;
import java.util.Set;

/**
 * A name, a literal or a sign.
 *
 * @param parametersBefore how many {@code ?} come before it
 */
record Token(String text, int start, int parametersBefore) {

    /** Stands beyond the last one. */
    static final Token END = new Token("", 0, 0);

    int end() {
        return start + text.length();
    }

    int parametersAfter() {
        return parametersBefore + (text.equals("?") ? 1 : 0);
    }

    boolean is(String word) {
        return text.equalsIgnoreCase(word);
    }

    boolean isOneOf(Set<String> lowerCaseWords) {
        return lowerCaseWords.contains(text.toLowerCase(Locale.ROOT));
    }

    boolean isName() {
        return !text.isEmpty()
                && (Lexicon.isNamePart(text.charAt(0)) || (text.length() > 1 && "\"`[".indexOf(text.charAt(0)) >= 0));
    }
}
