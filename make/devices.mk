# The mock drivers with which the tests make up a machine's GPUs.

LEFT_OUT += $(call if_with,OPENCL,,tests/mocks/opencl_gpus.c)
TEST_TOOLS += $(BUILD)/tests/mocks/libruntimes.so \
              $(call if_with,OPENCL,$(BUILD)/tests/mocks/libopencl_gpus.so)
