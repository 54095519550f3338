/* SPDX-License-Identifier: MIT */
/* libevc, a compiler for Linux perf event strings. <evc/base.h> has the rules of the API. */
#ifndef EVC_H
#define EVC_H

#include <evc/aborts.h>
#include <evc/advice.h>
#include <evc/ast.h>
#include <evc/attr.h>
#include <evc/base.h>
#include <evc/code.h>
#include <evc/count.h>
#include <evc/decode.h>
#include <evc/emit.h>
#include <evc/explain.h>
#include <evc/list.h>
#include <evc/memory.h>
#include <evc/merge.h>
#include <evc/meter.h>
#include <evc/metric.h>
#include <evc/plan.h>
#include <evc/profile.h>
#include <evc/record.h>
#include <evc/recording.h>
#include <evc/sample.h>
#include <evc/stat_file.h>
#include <evc/target.h>

#endif
