/* The loader starts every installed driver at once, so one that aborts would take the others with
 * it. We look for the drivers' manifests where the loader would, and name one at a time. */
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/environment.h"
#include "backends/vulkan/vulkan.h"
#include "support/basics.h"

/* Loaders before 1.3.207 know only the second. */
static const char *const driver_variables[2] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};

bool vulkan_check(VkResult result, const char *call, struct error *error)
{
    switch (result) {
    case VK_SUCCESS:
    case VK_INCOMPLETE:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return fail(error, "%s: out of memory (Vulkan error %d)", call, result);
    case VK_ERROR_DEVICE_LOST:
        return fail(error, "%s: the device was lost", call);
    default:
        return fail(error, "%s failed with Vulkan error %d", call, result);
    }
}

/* Each entry of the colon-separated list is a manifest, or with `suffix` a folder of them. */
static void add_manifests(glob_t *files, const char *list, const char *suffix)
{
    while (*list) {
        const int length = (int)strcspn(list, ":");
        const bool is_file = length > 5 && strncmp(list + length - 5, ".json", 5) == 0;
        char pattern[PATH_MAX];
        SET_TEXT(pattern, "%.*s%s%s", length, list, suffix, is_file ? "" : "/*.json");
        if (length > 0)
            glob(pattern, files->gl_pathc > 0 ? GLOB_APPEND : 0, NULL, files);
        list += length + (list[length] == ':');
    }
}

static void add_user_manifests(glob_t *files, const char *variable, const char *under_home)
{
    char folder[PATH_MAX];
    SET_TEXT(folder, "%s/%s", environment_or("HOME", ""), under_home);
    add_manifests(files, environment_or(variable, folder), "/vulkan/icd.d");
}

static void find_manifests(glob_t *files)
{
    const char *named = environment_or("VK_DRIVER_FILES", getenv("VK_ICD_FILENAMES"));
    if (named) {
        add_manifests(files, named, "");
        return;
    }
    add_manifests(files, environment_or("VK_ADD_DRIVER_FILES", ""), "");
    add_user_manifests(files, "XDG_CONFIG_HOME", ".config");
    add_manifests(files, environment_or("XDG_CONFIG_DIRS", "/etc/xdg"), "/vulkan/icd.d");
    add_manifests(files, "/etc:/usr/local/etc", "/vulkan/icd.d");
    add_user_manifests(files, "XDG_DATA_HOME", ".local/share");
    add_manifests(files, environment_or("XDG_DATA_DIRS", "/usr/local/share:/usr/share"),
                  "/vulkan/icd.d");
}

static bool is_usable(VkPhysicalDevice device)
{
    VkPhysicalDeviceProperties properties;
    DYNAMIC(vkGetPhysicalDeviceProperties)(device, &properties);
    return properties.apiVersion >= VK_API_VERSION_1_1;
}

static bool find_devices(VkInstance *instance, VkPhysicalDevice devices[DEVICES_MAX], int *count,
                         struct error *error)
{
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "swbench",
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application};
    VkInstance created;
    VkResult result = DYNAMIC(vkCreateInstance)(&info, NULL, &created);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return true;
    if (!vulkan_check(result, "vkCreateInstance", error))
        return false;
    *instance = created;

    uint32_t found = DEVICES_MAX;
    result = DYNAMIC(vkEnumeratePhysicalDevices)(created, &found, devices);
    if (result == VK_ERROR_INITIALIZATION_FAILED) /* the loader's word for "no devices" */
        return true;
    if (!vulkan_check(result, "vkEnumeratePhysicalDevices", error))
        return false;
    for (uint32_t i = 0; i < found; i++)
        if (is_usable(devices[i]))
            devices[(*count)++] = devices[i];
    return true;
}

struct driver_choice vulkan_choose_driver(int driver, int *driver_count)
{
    glob_t files = {0};
    find_manifests(&files);
    *driver_count = (int)MAX(files.gl_pathc, 1);
    struct driver_choice choice = {.is_made = files.gl_pathv && (size_t)driver < files.gl_pathc};
    for (size_t i = 0; choice.is_made && i < COUNT_OF(driver_variables); i++)
        choice.before[i] = environment_replace(driver_variables[i], files.gl_pathv[driver]);
    globfree(&files);
    return choice;
}

void vulkan_undo_choice(struct driver_choice choice)
{
    for (size_t i = 0; choice.is_made && i < COUNT_OF(driver_variables); i++)
        environment_restore(driver_variables[i], choice.before[i]);
}

bool vulkan_load_driver(int driver, int *driver_count, VkInstance *instance,
                        VkPhysicalDevice devices[DEVICES_MAX], int *count, struct error *error)
{
    *instance = VK_NULL_HANDLE;
    *count = 0;
    if (!dynamic_load("the Vulkan loader", "libvulkan.so.1", "vkGetPhysicalDeviceFeatures2", error))
        return false;
    const struct driver_choice choice = vulkan_choose_driver(driver, driver_count);
    const bool ok = find_devices(instance, devices, count, error);
    vulkan_undo_choice(choice);
    return ok;
}
