package dev.millrace.tests.types.web;

import dev.millrace.types.Converter;
import java.net.URI;

/** A class that has a type only by the converter of its package. */
public record Link(URI target) {
    /** Stores an address as its text. */
    public static final class AsText implements Converter<URI, String> {
        private static final long serialVersionUID = 1;

        @Override
        public String toStored(URI value) {
            return value.toString();
        }

        @Override
        public URI fromStored(String stored) {
            return URI.create(stored);
        }
    }
}
