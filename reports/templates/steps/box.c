struct box {
    size_t origin[3], row_pitch, slice_pitch;
};

static inline size_t box_end(const struct box *box, const size_t region[3])
{
    size_t row = box->row_pitch ? box->row_pitch : region[0];
    size_t slice = box->slice_pitch ? box->slice_pitch : row * region[1];
    return (box->origin[2] + region[2] - 1) * slice + (box->origin[1] + region[1] - 1) * row +
           box->origin[0] + region[0];
}
