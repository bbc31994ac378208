package dev.millrace.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/**
 * UTF-8 less its byte-order mark, with marks for two things that a tokenizer cannot see. Each mark is a lone surrogate,
 * which no sound input decodes to.
 *
 * <ul>
 *   <li>Malformed bytes. A decoder that threw would do so a buffer ahead of the row and the cell that hold them.
 *   <li>The end, on a line of its own. FastCSV takes a quote that is never closed as closed at the end, and so would
 *       swallow the remaining rows in silence.
 * </ul>
 */
final class MarkedText extends Reader {
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char MALFORMED = 0xDC00;
    private static final char END = 0xDC01;
    private static final String LAST_LINE = "\n" + END;

    private final Reader text;
    private final Reader lastLine = new StringReader(LAST_LINE);
    private boolean started;
    private boolean ended;

    MarkedText(InputStream bytes) {
        text = new InputStreamReader(
                bytes,
                StandardCharsets.UTF_8
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(MALFORMED)));
    }

    static boolean isMalformed(String part) {
        for (int at = part.indexOf(MALFORMED); at >= 0; at = part.indexOf(MALFORMED, at + 1)) {
            if (at == 0 || !Character.isHighSurrogate(part.charAt(at - 1))) {
                return true;
            }
        }
        return false;
    }

    static boolean isEnd(String part) {
        return part.length() == 1 && part.charAt(0) == END;
    }

    static boolean runsPastEnd(String part) {
        return part.endsWith(LAST_LINE);
    }

    /** What the file holds of a part that {@link #runsPastEnd}. */
    static String beforeEnd(String part) {
        return part.substring(0, part.length() - LAST_LINE.length());
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (!started && length > 0) {
            started = true;
            int first = text.read();
            if (first >= 0 && first != BYTE_ORDER_MARK) {
                buffer[offset] = (char) first;
                return 1;
            }
        }
        int count = ended ? -1 : text.read(buffer, offset, length);
        ended = count < 0;
        return ended ? lastLine.read(buffer, offset, length) : count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
