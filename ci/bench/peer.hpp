// The method that the C++ peers share. "Device" is from the call until the device is idle. "Whole" is generate,
// upload, run, download and check, with every buffer already allocated. Each is the best of its rounds.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Keys = std::vector<uint32_t>;

enum class Work {
    copy,
    scan,
    sort
};

struct Request {
    std::string device;
    int rounds;
    size_t size;
};

inline Request read_request(int argc, char **argv)
{
    if (argc != 4) {
        std::fprintf(stderr, "usage: %s DEVICE_NAME ROUNDS SIZE\n", argv[0]);
        std::exit(2);
    }
    return {argv[1], std::stoi(argv[2]), std::stoul(argv[3])};
}

inline int no_such_device(const Request &request)
{
    std::fprintf(stderr, "it has no device named %s\n", request.device.c_str());
    return 3;
}

inline double now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline uint32_t scramble(uint32_t x)
{
    x *= 0x9E3779B1U;
    x = (x ^ x >> 16) * 0x85EBCA6BU;
    return x ^ x >> 15;
}

// O(n), as clconform's checks are: a sort is checked by its order and a sum of hashes.
inline bool is_right(Work work, const Keys &input, const Keys &output)
{
    if (work == Work::copy)
        return input == output;
    uint32_t sum = 0;
    if (work == Work::sort) {
        for (size_t i = 0; i < input.size(); i++)
            sum += scramble(input[i]) - scramble(output[i]);
        return sum == 0 && std::is_sorted(output.begin(), output.end());
    }
    for (size_t i = 0; i < input.size(); sum += input[i++]) {
        if (output[i] != sum)
            return false;
    }
    return true;
}

template <typename Peer> int measure(Peer &peer, const Request &request)
{
    const char *const names[] = {"copy", "scan", "sort"};
    Keys input(request.size);
    Keys output(request.size);
    for (Work work : {Work::copy, Work::scan, Work::sort}) {
        const char *name = names[static_cast<int>(work)];
        double device = INFINITY;
        double whole = INFINITY;
        for (int round = 0; round < request.rounds; round++) {
            const double begun = now();
            for (size_t i = 0; i < input.size(); i++)
                input[i] = scramble(static_cast<uint32_t>(i + round * input.size()));
            peer.upload(input);
            const double uploaded = now();
            peer.run(work);
            device = std::min(device, now() - uploaded);
            peer.download(work, output);
            if (!is_right(work, input, output)) {
                std::fprintf(stderr, "its %s is wrong\n", name);
                return 1;
            }
            whole = std::min(whole, now() - begun);
        }
        std::printf("{\"work\": \"%s\", \"device_seconds\": %g, \"whole_seconds\": %g}\n", name, device, whole);
    }
    return 0;
}
