val millrace = "dev.millrace:millrace-bom:${property("millrace.version")}"

subprojects {
    apply(plugin = "java-library")
    repositories { maven(url = property("millrace.repository")!!) }
    dependencies {
        "api"(platform(millrace))
        "api"("dev.millrace:millrace-runtime")
        "annotationProcessor"(platform(millrace))
        "annotationProcessor"("dev.millrace:millrace-processor")
    }
    // Gradle overlooks a change to the private fields of another project, which Millrace reads.
    tasks.named<JavaCompile>("compileJava") {
        inputs.files(configurations["runtimeClasspath"]).withNormalizer(ClasspathNormalizer::class)
    }
}

project(":sales") {
    dependencies { "implementation"(project(":catalog")) }
}
