// Times CUDA's copy and CUB's scan and sort of uint keys, and prints one JSON object a line.
// Usage: cub DEVICE_NAME ROUNDS SIZE
#include "peer.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

static void require(cudaError_t code)
{
    if (code != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(code));
        std::exit(1);
    }
}

class Cub
{
  public:
    explicit Cub(size_t size) : count(static_cast<int>(size)), bytes(size * sizeof(uint32_t))
    {
        size_t scan_bytes = 0;
        require(cudaMalloc(&input, bytes));
        require(cudaMalloc(&output, bytes));
        require(cub::DeviceScan::ExclusiveSum(nullptr, scan_bytes, input, output, count));
        require(cub::DeviceRadixSort::SortKeys(nullptr, scratch_bytes, input, output, count));
        scratch_bytes = std::max(scratch_bytes, scan_bytes);
        require(cudaMalloc(&scratch, scratch_bytes));
    }

    void upload(const Keys &keys)
    {
        require(cudaMemcpy(input, keys.data(), bytes, cudaMemcpyHostToDevice));
        require(cudaDeviceSynchronize());
    }

    void run(Work work)
    {
        if (work == Work::copy)
            require(cudaMemcpy(output, input, bytes, cudaMemcpyDeviceToDevice));
        else if (work == Work::scan)
            require(cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, input, output, count));
        else
            require(cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, input, output, count));
        require(cudaDeviceSynchronize());
    }

    void download(Work, Keys &keys)
    {
        require(cudaMemcpy(keys.data(), output, bytes, cudaMemcpyDeviceToHost));
    }

  private:
    int count;
    size_t bytes;
    uint32_t *input = nullptr;
    uint32_t *output = nullptr;
    void *scratch = nullptr;
    size_t scratch_bytes = 0;
};

int main(int argc, char **argv)
{
    const Request request = read_request(argc, argv);
    cudaDeviceProp properties;
    for (int device = 0; cudaGetDeviceProperties(&properties, device) == cudaSuccess; device++) {
        if (request.device == properties.name) {
            require(cudaSetDevice(device));
            Cub peer(request.size);
            return measure(peer, request);
        }
    }
    return no_such_device(request);
}
