/* The sensors that Linux shows as files, against a folder laid out like /sys. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/probes/sensor_source.h"
#include "support/basics.h"
#include "tests/support/fake_root.h"
#include "tests/support/test.h"

#define RAPL "class/powercap/intel-rapl:"
#define CARD "bus/pci/devices/0000:03:00.0/"

static const struct device_info cpu = {.type = "cpu"};
static const struct device_info card = {.type = "gpu", .pci_address = "0000:03:00.0"};

static struct sensors *open_sensors(const struct device_info *device)
{
    struct error error;
    struct sensors *sensors = sensors_open(device, fake_root, &error);
    assert_ok(sensors, error);
    return sensors;
}

static double energy_j(const struct device_info *device)
{
    struct error error;
    struct sensor_source source;
    assert_ok(sysfs_source_open(&source, device, fake_root, &error), error);
    const double energy = source.read_energy_j(source.state);
    source.close(source.state);
    return energy;
}

static void a_machine_without_sensors_gives_reasons(void **state)
{
    (void)state;
    struct error error;
    double watts;
    struct sensors *sensors = open_sensors(&cpu);
    const struct sensor_state reading = sensors_read(sensors);
    assert_true(isnan(reading.clock_mhz) && isnan(reading.temperature_c) && !reading.throttled);
    assert_non_null(strstr(sensors_energy_missing(sensors), "no powercap or hwmon energy"));
    assert_ok(sensors_measure_power(sensors, NULL, NULL, &watts, &error), error);
    assert_true(isnan(watts));
    sensors_close(sensors);

    put(RAPL "0/name", "package-0");
    put(RAPL "0/energy_uj", "");
    sensors = open_sensors(&cpu);
    assert_non_null(strstr(sensors_energy_missing(sensors), RAPL "0/energy_uj: no number"));
    sensors_close(sensors);
}

static void lay_out_zones(void)
{
    const char *files[][2] = {
        {RAPL "0/name", "package-0"}, {RAPL "0/energy_uj", "9000000"},
        {RAPL "0:1/name", "uncore"},  {RAPL "0:1/energy_uj", "1000000"},
        {RAPL "1/name", "package-1"}, {RAPL "1/energy_uj", "2000000"},
        {RAPL "2/name", "psys"},      {RAPL "2/energy_uj", "70000000"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        put(files[i][0], files[i][1]);
}

static void each_device_has_its_own_zones(void **state)
{
    (void)state;
    lay_out_zones();
    assert_true(energy_j(&cpu) == 11);
    assert_true(energy_j(&(struct device_info){.type = "gpu", .is_software = true}) == 11);
    assert_true(energy_j(&(struct device_info){.type = "gpu", .pci_address = "0000:00:02.0"}) == 1);
    assert_true(isnan(energy_j(&card)));
}

static void an_energy_counter_may_start_over(void **state)
{
    (void)state;
    lay_out_zones();
    put(RAPL "0/max_energy_range_uj", "10000000");
    struct error error;
    struct sensor_source source;
    assert_ok(sysfs_source_open(&source, &cpu, fake_root, &error), error);
    const double before_j = source.read_energy_j(source.state);
    put(RAPL "0/energy_uj", "3000000");
    assert_true(source.read_energy_j(source.state) - before_j == 4);
    source.close(source.state);
}

static void a_cpu_has_clock_temperature_and_throttling(void **state)
{
    (void)state;
    const char *events = "devices/system/cpu/cpu1/thermal_throttle/core_throttle_count";
    put("devices/system/cpu/cpufreq/policy0/scaling_cur_freq", "800000");
    put("devices/system/cpu/cpufreq/policy1/scaling_cur_freq", "3200000");
    put("class/hwmon/hwmon0/name", "nvme");
    put("class/hwmon/hwmon0/temp1_input", "99000");
    put("class/hwmon/hwmon1/name", "k10temp");
    put("class/hwmon/hwmon1/temp1_input", "71500");
    put(events, "7");

    struct sensors *sensors = open_sensors(&cpu);
    const struct sensor_state reading = sensors_read(sensors);
    assert_true(reading.clock_mhz == 3200 && reading.temperature_c == 71.5 && !reading.throttled);
    put(events, "8");
    assert_true(sensors_read(sensors).throttled);
    assert_false(sensors_read(sensors).throttled);
    sensors_close(sensors);
}

static bool rest(void *context, struct error *error)
{
    (void)context, (void)error;
    return usleep(1000) == 0;
}

static void an_amd_gpu_reports_power(void **state)
{
    (void)state;
    put(CARD "hwmon/hwmon4/name", "amdgpu");
    put(CARD "hwmon/hwmon4/power1_average", "250000000");
    put(CARD "hwmon/hwmon4/power1_cap", "300000000");
    put(CARD "hwmon/hwmon4/freq1_input", "1700000000");
    put(CARD "hwmon/hwmon4/temp2_input", "80000");

    struct error error;
    double watts;
    struct sensors *sensors = open_sensors(&card);
    const struct sensor_state reading = sensors_read(sensors);
    assert_true(reading.clock_mhz == 1700 && reading.temperature_c == 80 && !reading.throttled);
    assert_ok(sensors_measure_power(sensors, rest, NULL, &watts, &error), error);
    assert_true(watts == 250);
    put(CARD "hwmon/hwmon4/power1_average", "299000000");
    assert_true(sensors_read(sensors).throttled);
    sensors_close(sensors);
}

static void assert_intel_gpu(const char *clock_file, const char *throttle_file)
{
    put(clock_file, "2400");
    put(throttle_file, "0");
    assert_true(energy_j(&card) == 5);
    struct sensors *sensors = open_sensors(&card);
    const struct sensor_state reading = sensors_read(sensors);
    assert_true(reading.clock_mhz == 2400 && !reading.throttled);
    put(throttle_file, "1");
    assert_true(sensors_read(sensors).throttled);
    sensors_close(sensors);
}

static void an_intel_gpu_is_read_through_i915(void **state)
{
    (void)state;
    put(CARD "hwmon/hwmon2/name", "i915");
    put(CARD "hwmon/hwmon2/energy1_input", "5000000");
    put(CARD "hwmon/hwmon3/name", "i915_gt0");
    put(CARD "hwmon/hwmon3/energy1_input", "2000000");
    assert_intel_gpu(CARD "drm/card1/gt_act_freq_mhz",
                     CARD "drm/card1/gt/gt0/throttle_reason_status");
}

static void an_intel_gpu_is_read_through_xe(void **state)
{
    (void)state;
    put(CARD "hwmon/hwmon2/name", "xe");
    put(CARD "hwmon/hwmon2/energy2_input", "5000000");
    assert_intel_gpu(CARD "tile0/gt0/freq0/act_freq", CARD "tile0/gt0/freq0/throttle/status");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_machine_without_sensors_gives_reasons),
        TEST(each_device_has_its_own_zones),
        TEST(an_energy_counter_may_start_over),
        TEST(a_cpu_has_clock_temperature_and_throttling),
        TEST(an_amd_gpu_reports_power),
        TEST(an_intel_gpu_is_read_through_i915),
        TEST(an_intel_gpu_is_read_through_xe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
