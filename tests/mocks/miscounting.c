/* Preloaded, it makes any OpenCL driver a wrong one: every other word of what is read back is one
 * too high. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-function-size): the API's parameters
cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    __typeof__(&clEnqueueReadBuffer) real =
        dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), "clEnqueueReadBuffer");
    const cl_int status = real(command_queue, buffer, blocking_read, offset, size, ptr,
                               num_events_in_wait_list, event_wait_list, event);
    for (size_t i = 1; i < size / sizeof(cl_int); i += 2)
        ((cl_int *)ptr)[i]++;
    return status;
}
