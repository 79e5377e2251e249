/* Between the plug-in and its programs. A program is this file, the dialect, launch.hpp and a
 * kernel's body, in that order. */
#ifndef BACKENDS_SYCL_PROGRAMS_HPP
#define BACKENDS_SYCL_PROGRAMS_HPP

#include <functional>
#include <vector>

#include <sycl/sycl.hpp>

/* AdaptiveCpp leaves out the standard's specialization constants and kernel bundles. Without them,
 * constants are a kernel's arguments. */
#ifndef SPECIALIZES
#if defined(__ADAPTIVECPP__) || defined(__ACPP__)
#define SPECIALIZES 0
#else
#define SPECIALIZES 1
#endif
#endif

struct constants {
    int on_cpu, work_group;
    int own[8]; /* the kernel's, by their numbers */
};

struct arguments {
    void *buffers[8];
    const void *parameters;
    size_t work_groups;
};

/* A form with its constants set, ready for one device. */
struct built_form {
    size_t max_work_group, local_bytes;
    std::function<void(sycl::handler &, const arguments &)> launch;
};

/* A program at one sub-group size, which SYCL must know ahead of time. */
struct form {
    const char *source;     /* as in `struct program_spec` */
    uint32_t subgroup_size; /* 0 if it does not shuffle */
    built_form (*build)(const sycl::queue &, const constants &);
};

/* scripts/join-sycl.sh writes this. */
std::vector<form> all_forms();

#endif
