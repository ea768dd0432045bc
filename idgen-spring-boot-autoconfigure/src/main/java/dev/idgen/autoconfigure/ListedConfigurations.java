package dev.idgen.autoconfigure;

import java.util.stream.StreamSupport;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.annotation.ImportSelector;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Imports the configurations that a file under {@code META-INF/spring}, named after the importing class, lists. So no
 * class has to name a ledger's or a persistence stack's configuration, and those need not be public.
 */
final class ListedConfigurations implements ImportSelector {

    private final ClassLoader loader;

    ListedConfigurations(ClassLoader loader) {
        this.loader = loader;
    }

    @Override
    public String[] selectImports(AnnotationMetadata importer) {
        Class<?> listedFor = ClassUtils.resolveClassName(importer.getClassName(), loader);
        // Boot 2.7 has no getCandidates.
        return StreamSupport.stream(ImportCandidates.load(listedFor, loader).spliterator(), false)
                .toArray(String[]::new);
    }
}
