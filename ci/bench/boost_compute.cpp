// Times Boost.Compute's copy, scan and sort of uint keys, and prints one JSON object a line.
// Usage: boost_compute DEVICE_NAME ROUNDS SIZE
#define CL_TARGET_OPENCL_VERSION 120
#include "peer.hpp"

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/system.hpp>

namespace compute = boost::compute;

class BoostCompute
{
  public:
    BoostCompute(const compute::device &device, size_t size)
        : context(device), queue(context, device), input(size, context), output(size, context)
    {
    }

    void upload(const Keys &keys)
    {
        compute::copy(keys.begin(), keys.end(), input.begin(), queue);
    }

    void run(Work work)
    {
        if (work == Work::copy)
            compute::copy(input.begin(), input.end(), output.begin(), queue);
        else if (work == Work::scan)
            compute::exclusive_scan(input.begin(), input.end(), output.begin(), queue);
        else
            compute::sort(input.begin(), input.end(), queue);
        queue.finish();
    }

    void download(Work work, Keys &keys)
    {
        const auto &result = work == Work::sort ? input : output;
        compute::copy(result.begin(), result.end(), keys.begin(), queue);
    }

  private:
    compute::context context;
    compute::command_queue queue;
    compute::vector<uint32_t> input;
    compute::vector<uint32_t> output;
};

int main(int argc, char **argv)
{
    const Request request = read_request(argc, argv);
    for (const compute::device &device : compute::system::devices()) {
        if (device.name().find(request.device) != std::string::npos) {
            BoostCompute peer(device, request.size);
            return measure(peer, request);
        }
    }
    return no_such_device(request);
}
