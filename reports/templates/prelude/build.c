static cl_program build(const char *text)
{
    cl_program built = clCreateProgramWithSource(context, 1, &text, NULL, &err);
    CHECK(err ? err : clBuildProgram(built, 0, NULL, "", NULL, NULL));
    return built;
}
