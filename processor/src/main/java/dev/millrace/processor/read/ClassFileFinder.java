package dev.millrace.processor.read;

import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.CLASS_PATH;
import static javax.tools.StandardLocation.MODULE_PATH;
import static javax.tools.StandardLocation.PATCH_MODULE_PATH;
import static javax.tools.StandardLocation.SOURCE_PATH;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.apache.commons.lang3.StringUtils;

/** Finds the class file that the compiler has read for a class. */
record ClassFileFinder(ProcessingEnvironment environment) {
    /** Nothing if the compiler took the class from source, as it does when that is newer. */
    Optional<byte[]> bytes(TypeElement type) {
        String name = StringUtils.substringAfterLast(
                "." + environment.getElementUtils().getBinaryName(type), ".");
        List<TypeElement> classes = Mirrors.classesAround(type);
        String source = Mirrors.name(classes.get(classes.size() - 1)) + ".java";
        // An incremental build has the classes that it does not compile again in its output, or in a patch.
        return find(type, name + ".class", PATCH_MODULE_PATH, MODULE_PATH, CLASS_PATH, CLASS_OUTPUT)
                .filter(compiled -> find(type, source, SOURCE_PATH, CLASS_PATH)
                        .filter(text -> text.getLastModified() > compiled.getLastModified())
                        .isEmpty())
                .map(ClassFileFinder::read);
    }

    private Optional<FileObject> find(TypeElement neighbour, String file, StandardLocation... locations) {
        ModuleElement module = environment.getElementUtils().getModuleOf(neighbour);
        String prefix = module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/";
        return Stream.of(locations)
                .flatMap(location -> open(
                        location,
                        (location.isModuleOrientedLocation() ? prefix : "") + Mirrors.packageOf(neighbour),
                        file)
                        .stream())
                .findFirst();
    }

    private Optional<FileObject> open(StandardLocation location, String place, String file) {
        try {
            FileObject found = environment.getFiler().getResource(location, place, file);
            found.openInputStream().close();
            return Optional.of(found);
        } catch (IOException | RuntimeException absent) {
            // For a module or a location that is not there, compilers throw all sorts, even NullPointerException.
            return Optional.empty();
        }
    }

    private static byte[] read(FileObject file) {
        try (InputStream in = file.openInputStream()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
