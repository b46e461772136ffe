static cl_program build(const char *text)
{
    cl_program built = clCreateProgramWithSource(context, 1, &text, NULL, &err);
#if source || binary
    CHECK(err ? err : clBuildProgram(built, 0, NULL, "", NULL, NULL));
#else
    NEED(version() >= 120);
    CHECK(err ? err : clCompileProgram(built, 0, NULL, "", 0, NULL, NULL, NULL, NULL));
#endif
#if binary
    built = reload(context, built);
    CHECK(err ? err : clBuildProgram(built, 0, NULL, "", NULL, NULL));
#endif
#if library
    built = clLinkProgram(context, 0, NULL, "-create-library", 1, &built, NULL, NULL, &err);
    CHECK(err);
#endif
#if linked || library
    built = clLinkProgram(context, 0, NULL, NULL, 1, &built, NULL, NULL, &err);
    CHECK(err);
#endif
    return built;
}
