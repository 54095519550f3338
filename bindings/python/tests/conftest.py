# SPDX-License-Identifier: MIT
import gc

# After a fork, a collection in a region would fault on each page of the heap.
gc.disable()
