/* SPDX-License-Identifier: MIT */
/* Random numbers for property tests: the same on every host, for one seed. */
#ifndef DICE_H
#define DICE_H

#include "util.h"

#include <stdint.h>

/* SplitMix64, by Steele, Lea and Flood. Any number seeds `dice`. */
static inline uint64_t roll(uint64_t *dice)
{
	uint64_t z = *dice += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

static inline uint64_t roll_below(uint64_t *dice, uint64_t limit)
{
	return roll(dice) % limit;
}

/* Each length is as likely as any other. */
static inline uint64_t roll_number(uint64_t *dice)
{
	uint64_t bits = roll(dice);

	return bits >> roll_below(dice, 64);
}

#define ROLL_FROM(dice, array) ((array)[roll_below(dice, ARRAY_SIZE(array))])

#endif
