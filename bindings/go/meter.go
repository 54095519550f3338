// SPDX-License-Identifier: MIT

package evc

/*
#include <evc/evc.h>

// Unlike a thread's id or its pthread_t, this number is never given to a later thread.
static uint64_t thread_serial(void)
{
	static uint64_t last;
	static __thread uint64_t serial;

	if (!serial)
		serial = __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
	return serial;
}
*/
import "C"

import (
	"runtime"
	"sync"
)

// A Meter counts regions of the goroutine that opened it. The kernel counts threads, so that
// goroutine is locked to its thread until Close, and no other runs there. Work in other goroutines
// is not counted, even if the region starts them and waits for them.
//
// In another goroutine each method returns ErrWrongGoroutine, and has no effect.
type Meter struct {
	plan     *Plan // which must outlive c
	warnings []Diagnostic
	thread   C.uint64_t
	mutex    sync.Mutex
	c        *C.struct_evc_meter
}

// Measure counts one call of region, in the calling goroutine. Work in other goroutines is not
// counted. For many regions, a Meter is cheaper.
func (p *Plan) Measure(region func()) (*Result, error) {
	meter, err := p.OpenMeter()
	if err != nil {
		return nil, err
	}
	defer meter.Close()
	if err := meter.Start(); err != nil {
		return nil, err
	}
	region()
	if err := meter.Stop(); err != nil {
		return nil, err
	}
	return meter.Result()
}

// OpenMeter opens a stopped meter, which the calling goroutine must close. An event that the kernel
// refuses is no error: its count says why.
func (p *Plan) OpenMeter() (*Meter, error) {
	if err := p.countable(); err != nil {
		return nil, err
	}
	c := newCall()
	defer c.free()
	runtime.LockOSThread()
	var opened *C.struct_evc_meter
	if err := c.on(nil, func(target *C.struct_evc_target) C.int {
		return C.evc_meter_open(target, p.compiled.c, 0, c.diags, &opened)
	}); err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	plan := *p
	m := &Meter{plan: &plan, warnings: c.warnings(), thread: C.thread_serial(), c: opened}
	// A goroutine that ends without Close takes its thread along, and leaves the counters.
	runtime.SetFinalizer(m, func(m *Meter) { C.evc_meter_close(m.c) })
	// The page faults of a first call would otherwise be counted in the first region.
	_, _, _ = m.Start(), m.Stop(), m.Reset()
	return m, nil
}

// use calls f if the meter is open, and is the calling goroutine's.
func (m *Meter) use(f func() C.int) error {
	if m == nil {
		return ErrClosed
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.c == nil {
		return ErrClosed
	}
	if C.thread_serial() != m.thread {
		return ErrWrongGoroutine
	}
	return statusError(f())
}

// Start begins a region. Regions add up, until Reset.
func (m *Meter) Start() error {
	return m.use(func() C.int { return C.evc_meter_start(m.c, nil) })
}

// Stop ends a region.
func (m *Meter) Stop() error {
	return m.use(func() C.int { return C.evc_meter_stop(m.c, nil) })
}

// Reset stops the meter, and forgets what it has counted.
func (m *Meter) Reset() error {
	return m.use(func() C.int { return C.evc_meter_reset(m.c, nil) })
}

// Result returns the sum of the regions so far. The meter may be running.
func (m *Meter) Result() (*Result, error) {
	if err := m.use(func() C.int { return C.evc_meter_read(m.c, nil) }); err != nil {
		return nil, err
	}
	// This is the meter's goroutine, so no other can close it now.
	defer runtime.KeepAlive(m)
	return m.plan.result(m.warnings,
		func(i C.size_t) *C.struct_evc_count { return C.evc_meter_output(m.c, i) },
		func(i C.size_t, value *C.struct_evc_metric_value) C.int {
			return C.evc_meter_metric(m.c, i, value)
		})
}

// Close closes the counters, and undoes the meter's lock of the goroutine to its thread.
func (m *Meter) Close() error {
	return m.use(func() C.int {
		C.evc_meter_close(m.c)
		m.c = nil
		runtime.UnlockOSThread()
		return C.EVC_OK
	})
}
