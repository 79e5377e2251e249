/* WebAssembly has no pages to give advice on. */
#pragma once

#define madvise(address, bytes, advice) ((void)(address))
