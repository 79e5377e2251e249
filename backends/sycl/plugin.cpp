/* The adapter, in SYCL 2020: device memory is unified shared memory, and queues are in order. SYCL
 * has no recorded form, so each submission hands over every command again. */
#include <algorithm>
#include <cmath>
#include <cstring>
#include <sycl_fingerprint.h>
#include <utility>

#include "backends/sycl/programs.hpp"

extern "C" {
#include "backends/sycl/plugin.h"
}

static_assert(sizeof constants::own == COMPUTE_CONSTANTS_MAX * sizeof(int32_t));
static_assert(sizeof arguments::buffers == COMPUTE_BINDINGS_MAX * sizeof(void *));

namespace
{

namespace info = sycl::info::device;

template <size_t size> void set_text(char (&to)[size], const std::string &text)
{
    snprintf(to, size, "%s", text.substr(0, text.find_last_not_of(" \n") + 1).c_str());
}

bool is_refusal(const std::error_code &code)
{
    return code == sycl::errc::kernel_not_supported || code == sycl::errc::feature_not_supported ||
           code == sycl::errc::nd_range;
}

[[noreturn]] void refuse(const std::string &why)
{
    throw sycl::exception(sycl::errc::kernel_not_supported, why);
}

/* Runs `action`, and says whether it threw nothing. */
template <class Action> bool attempt(const char *what, error *error, Action action) noexcept
{
    const auto report = [&](error_kind kind, const char *cause) {
        error->kind = kind;
        snprintf(error->message, sizeof error->message, "SYCL cannot %s: %s", what, cause);
        std::replace(error->message, std::strchr(error->message, '\0'), '\n', ' ');
        return false;
    };
    try {
        action();
        return true;
    } catch (const sycl::exception &thrown) {
        return report(is_refusal(thrown.code()) ? ERROR_UNSUPPORTED : ERROR_FAILED, thrown.what());
    } catch (const std::exception &thrown) {
        return report(ERROR_FAILED, thrown.what());
    } catch (...) {
        return report(ERROR_FAILED, "it threw an exception of an unknown type");
    }
}

/* For releases, which have nobody to tell. */
template <class Action> void attempt_quietly(Action action) noexcept
{
    error ignored;
    attempt("", &ignored, action);
}

/* Devices. */

std::vector<sycl::device> usable_devices(const sycl::platform &platform)
{
    std::vector<sycl::device> usable;
    for (const sycl::device &device : platform.get_devices())
        if (device.has(sycl::aspect::usm_device_allocations) && usable.size() < DEVICES_MAX)
            usable.push_back(device);
    return usable;
}

/* The standard has no name for a piece of hardware, so this is the one extension that is used. */
void locate([[maybe_unused]] const sycl::device &device, [[maybe_unused]] sycl_device &to)
{
#if SYCL_EXT_INTEL_DEVICE_INFO >= 5
    namespace intel = sycl::ext::intel::info::device;
    to.has_uuid = device.has(sycl::aspect::ext_intel_device_info_uuid);
    if (to.has_uuid)
        std::memcpy(to.uuid, device.get_info<intel::uuid>().data(), sizeof to.uuid);
    if (device.has(sycl::aspect::ext_intel_pci_address))
        set_text(to.info.pci_address, device.get_info<intel::pci_address>());
#endif
}

/* Where the constants stay variables, loops are not unrolled. A record must say so. */
bool specializes([[maybe_unused]] const sycl::device &device)
{
#if SPECIALIZES
    constexpr sycl::bundle_state input = sycl::bundle_state::input;
    const sycl::context context(device);
    return sycl::has_kernel_bundle<input>(context) &&
           sycl::get_kernel_bundle<input>(context).native_specialization_constant();
#else
    return false;
#endif
}

sycl_device describe(const sycl::device &device)
{
    sycl_device described = {};
    device_info &to = described.info;
    set_text(to.name, device.get_info<info::name>());
    set_text(to.vendor, device.get_info<info::vendor>());
    set_text(to.type, device.is_cpu() ? "cpu" : device.is_gpu() ? "gpu" : "accelerator");
    set_text(to.driver, device.get_platform().get_info<sycl::info::platform::name>() + " " +
                            device.get_info<info::driver_version>());
    set_text(to.api, specializes(device) ? "SYCL 2020" : "SYCL 2020, constants not specialized");
    to.is_software = device.is_cpu();
    to.vendor_id = device.get_info<info::vendor_id>();
    to.compute_units = static_cast<int>(device.get_info<info::max_compute_units>());
    to.max_work_group =
        static_cast<int>(std::min(device.get_info<info::max_work_group_size>(),
                                  device.get_info<info::max_work_item_sizes<1>>()[0]));
    to.memory_bytes = device.get_info<info::global_mem_size>();
    to.max_buffer_bytes = device.get_info<info::max_mem_alloc_size>();
    to.local_memory_bytes = device.get_info<info::local_mem_size>();
    to.features = FEATURE_INT16 | (device.has(sycl::aspect::fp16) ? FEATURE_FP16 : 0) |
                  (device.has(sycl::aspect::fp64) ? FEATURE_FP64 : 0);
    for (const size_t size : device.get_info<info::sub_group_sizes>())
        for (const form &form : all_forms())
            described.subgroup_sizes |= form.subgroup_size == size ? form.subgroup_size : 0;
    locate(device, described);
    return described;
}

bool list_devices(int driver, int *driver_count, sycl_device *devices, int *count, error *error)
{
    return attempt("list its devices", error, [&] {
        const std::vector<sycl::platform> platforms = sycl::platform::get_platforms();
        *driver_count = static_cast<int>(platforms.size());
        *count = 0;
        if (driver < *driver_count)
            for (const sycl::device &device : usable_devices(platforms[driver]))
                devices[(*count)++] = describe(device);
    });
}

void rethrow(const sycl::exception_list &thrown)
{
    for (const std::exception_ptr &first : thrown)
        std::rethrow_exception(first);
}

struct open_device : compute {
    struct adapter functions;
    sycl::queue kernel_queue, copy_queue;
    bool has_clock;
    sycl::event first, last; /* of the submission */
    void *staging = nullptr;
    size_t staging_bytes = 0;

    open_device(const sycl::device &from, const struct adapter &table)
        : compute{&functions}, functions(table), has_clock(from.has(sycl::aspect::queue_profiling))
    {
        const sycl::context context(from, rethrow);
        const sycl::property::queue::in_order in_order;
        copy_queue = sycl::queue(context, from, rethrow, {in_order});
        kernel_queue = has_clock
                           ? sycl::queue(context, from, rethrow,
                                         {in_order, sycl::property::queue::enable_profiling()})
                           : sycl::queue(context, from, rethrow, {in_order});
    }
};

open_device &opened(compute *compute)
{
    return *static_cast<open_device *>(compute);
}

/* Buffers. */

char *address(view view)
{
    return static_cast<char *>(view.buffer->handle) + view.offset;
}

void *allocated(void *memory)
{
    return memory ? memory : throw std::runtime_error("out of memory");
}

void *create_buffer(compute *compute, size_t bytes, error *error)
{
    void *buffer = nullptr;
    attempt("allocate a buffer", error, [&] {
        buffer = allocated(
            sycl::aligned_alloc_device(alignof(sycl::double4), bytes, opened(compute).copy_queue));
    });
    return buffer;
}

void free_buffer(compute *compute, void *buffer)
{
    attempt_quietly([&] { sycl::free(buffer, opened(compute).copy_queue); });
}

bool write_buffer(compute *compute, view to, const void *data, size_t bytes, error *error)
{
    return attempt("write a buffer", error, [&] {
        opened(compute).copy_queue.memcpy(address(to), data, bytes).wait_and_throw();
    });
}

const void *read_buffer(compute *compute, view from, size_t bytes, error *error)
{
    open_device &device = opened(compute);
    const bool ok = attempt("read a buffer", error, [&] {
        if (bytes > device.staging_bytes) {
            device.staging_bytes = 0;
            sycl::free(std::exchange(device.staging, nullptr), device.copy_queue);
            device.staging = allocated(sycl::malloc_host(bytes, device.copy_queue));
            device.staging_bytes = bytes;
        }
        device.copy_queue.memcpy(device.staging, address(from), bytes).wait_and_throw();
    });
    return ok ? device.staging : nullptr;
}

/* Programs. */

form find_form(const program_spec &spec, uint32_t subgroup_size)
{
    for (const form &form : all_forms())
        if (std::strcmp(form.source, spec.source) == 0 &&
            form.subgroup_size == (spec.shuffles ? subgroup_size : 0))
            return form;
    refuse("the plug-in lacks it");
}

bool build(compute *compute, compute_program *program, error *error)
{
    const program_spec &spec = program->spec;
    constants given = {compute->device.is_software, static_cast<int>(spec.work_group)};
    for (size_t i = 0; i < COMPUTE_CONSTANTS_MAX; i++)
        given.own[i] = spec.constants[i].value;
    char what[2 * sizeof spec.source];
    snprintf(what, sizeof what, "build %s", spec.source);
    return attempt(what, error, [&] {
        const form form = find_form(spec, compute->device.shuffle_width);
        auto *built = new built_form(form.build(opened(compute).kernel_queue, given));
        program->handle = built;
        program->max_work_group = std::min<size_t>(program->max_work_group, built->max_work_group);
        if (const uint64_t limit = compute->device.local_memory_bytes; built->local_bytes > limit)
            refuse("it needs " + std::to_string(built->local_bytes) +
                   " bytes of local memory; the device's limit is " + std::to_string(limit));
    });
}

void free_program(compute * /*compute*/, void *program)
{
    delete static_cast<built_form *>(program);
}

/* Recordings. */

sycl::event enqueue(sycl::queue &queue, const compute_command &command)
{
    if (command.kind == compute_command::COMMAND_FILL)
        return queue.fill(address(command.views[0]), command.word,
                          command.bytes / sizeof command.word);
    if (command.kind == compute_command::COMMAND_COPY)
        return queue.memcpy(address(command.views[0]), address(command.views[1]), command.bytes);

    arguments bound = {{}, command.parameters, command.work_groups};
    std::transform(command.views, command.views + command.view_count, bound.buffers, address);
    const auto *built = static_cast<const built_form *>(command.program->handle);
    return queue.submit([&](sycl::handler &handler) { built->launch(handler, bound); });
}

bool submit(compute *compute, const recording *recording, error *error)
{
    open_device &device = opened(compute);
    const bool ok = attempt("submit its commands", error, [&] {
        device.first = device.last = enqueue(device.kernel_queue, recording->commands[0]);
        for (size_t i = 1; i < recording->count; i++)
            device.last = enqueue(device.kernel_queue, recording->commands[i]);
    });
    if (!ok) /* the caller will free buffers that the earlier commands use */
        attempt_quietly([&] { device.kernel_queue.wait_and_throw(); });
    return ok;
}

double span_s(const sycl::event &first, const sycl::event &last)
{
    const uint64_t start_ns =
        first.get_profiling_info<sycl::info::event_profiling::command_start>();
    const uint64_t end_ns = last.get_profiling_info<sycl::info::event_profiling::command_end>();
    return start_ns > 0 && end_ns > start_ns ? 1e-9 * static_cast<double>(end_ns - start_ns) : NAN;
}

bool await(compute *compute, double *device_s, error *error)
{
    open_device &device = opened(compute);
    return attempt("finish its commands", error, [&] {
        device.last.wait_and_throw();
        *device_s = device.has_clock ? span_s(device.first, device.last) : NAN;
    });
}

void close_device(compute *compute)
{
    free_buffer(compute, opened(compute).staging);
    delete &opened(compute);
}

compute *open(int driver, int device, adapter **functions, error *error)
{
    const adapter table = {
        .create_buffer = create_buffer,
        .free_buffer = free_buffer,
        .write = write_buffer,
        .read = read_buffer,
        .build = build,
        .free_program = free_program,
        .prepare = [](compute *, recording *, struct error *) { return true; },
        .submit = submit,
        .wait = await,
        .close = close_device,
    };
    open_device *made = nullptr;
    attempt("open the device", error, [&] {
        made = new open_device(
            usable_devices(sycl::platform::get_platforms().at(driver)).at(device), table);
        *functions = &made->functions;
    });
    return made;
}

} // namespace

const sycl_plugin swbench_sycl_plugin = {SYCL_FINGERPRINT, list_devices, open};
