/* Makes SYCL kernels of a program's class: one, or one for each sub-group size if it shuffles. */
#ifndef BACKENDS_SYCL_LAUNCH_HPP
#define BACKENDS_SYCL_LAUNCH_HPP

#include <cstring>
#include <tuple>

#ifndef SUBGROUP_SIZES
#define SUBGROUP_SIZES 4, 8, 16, 32, 64
#endif
/* What holds until the host sets the constants, which it always does. */
#ifndef DEFAULT_CONSTANTS
#define DEFAULT_CONSTANTS 0, 1
#endif

#if SPECIALIZES
inline constexpr sycl::specialization_id<constants> specialization(constants{DEFAULT_CONSTANTS});
#define KERNEL_ARGUMENTS sycl::nd_item<1> item, sycl::kernel_handler source
#define CONSTANTS_NOW source.get_specialization_constant<specialization>()
#else
#define KERNEL_ARGUMENTS sycl::nd_item<1> item
#define CONSTANTS_NOW given
#endif

template <class Program, uint size> class kernel_name;

/* Each buffer is captured by itself, because a driver's compiler would not know the pointers of an
 * array for global ones. */
template <class Program, uint size, class Parameters, class... Pointers>
void launch_with(sycl::handler &handler, const arguments &from, constants given, size_t units,
                 Pointers... buffers)
{
    Parameters parameters;
    std::memcpy(&parameters, from.parameters, sizeof parameters);
    const sycl::local_accessor<local_unit> local_memory(std::max<size_t>(units, 1), handler);
    const auto run = [=](const sycl::nd_item<1> &item, const constants &values) ALWAYS_INLINE {
        Program{{values, size, &item, &local_memory[0]}}.run(buffers..., parameters);
    };

    const sycl::nd_range<1> range(from.work_groups * given.work_group, given.work_group);
    using name = kernel_name<Program, size>;
    if constexpr (size == 0)
        handler.parallel_for<name>(range, [=](KERNEL_ARGUMENTS) { run(item, CONSTANTS_NOW); });
    else
        handler.parallel_for<name>(range,
                                   [=](KERNEL_ARGUMENTS) [[sycl::reqd_sub_group_size(size)]] {
                                       run(item, CONSTANTS_NOW);
                                   });
}

/* A program's `run` takes pointers, and then the parameters. */
template <uint size, class Program, class... Types>
auto make_launcher(void (Program::* /*run*/)(Types...), const constants &given, size_t units)
{
    using types = std::tuple<Types...>;
    const auto make = [&]<size_t... index>(std::index_sequence<index...> /*buffers*/)
    {
        return [given, units](sycl::handler &handler, const arguments &from) {
            launch_with<Program, size, std::tuple_element_t<sizeof...(index), types>>(
                handler, from, given, units,
                static_cast<std::tuple_element_t<index, types>>(from.buffers[index])...);
        };
    };
    return make(std::make_index_sequence<sizeof...(Types) - 1>());
}

#if SPECIALIZES
/* Has the driver compile the kernel now, off the clock. */
template <class Kernel>
void specialize(built_form &built, const sycl::queue &queue, const constants &given)
{
    const sycl::device device = queue.get_device();
    const sycl::kernel_id id = sycl::get_kernel_id<Kernel>();
    if (!sycl::is_compatible({id}, device))
        throw sycl::exception(sycl::errc::kernel_not_supported,
                              "the plug-in has no code for this device; see SYCL_TARGET_FLAGS");
    auto input =
        sycl::get_kernel_bundle<sycl::bundle_state::input>(queue.get_context(), {device}, {id});
    input.set_specialization_constant<specialization>(given);
    const auto bundle = sycl::build(input);
    built.max_work_group =
        bundle.get_kernel(id).get_info<sycl::info::kernel_device_specific::work_group_size>(device);
    built.launch = [bundle, launch = built.launch](sycl::handler &handler, const arguments &from) {
        handler.use_kernel_bundle(bundle);
        launch(handler, from);
    };
}
#endif

template <class Program, uint size>
built_form build_form([[maybe_unused]] const sycl::queue &queue, const constants &given)
{
    const size_t units = Program{{given, size, nullptr, nullptr}}.local_units;
    built_form built = {SIZE_MAX, units * sizeof(local_unit),
                        make_launcher<size>(&Program::run, given, units)};
#if SPECIALIZES
    specialize<kernel_name<Program, size>>(built, queue, given);
#endif
    return built;
}

template <class Program, uint... sizes> void add_sizes(std::vector<form> &forms, const char *source)
{
    (forms.push_back({source, sizes, build_form<Program, sizes>}), ...);
}

template <class Program, bool shuffles> void add_forms(std::vector<form> &forms, const char *source)
{
    if constexpr (shuffles)
        add_sizes<Program, SUBGROUP_SIZES>(forms, source);
    else
        add_sizes<Program, 0>(forms, source);
}

#endif
