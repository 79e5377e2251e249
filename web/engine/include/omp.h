/* The engine has one thread. */
#pragma once

#define omp_pause_resource_all(kind) ((void)0)
#define omp_get_num_threads() 1
#define omp_get_thread_num() 0
