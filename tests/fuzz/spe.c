// SPDX-License-Identifier: MIT
/* The packets of Arm's SPE. They must give the same whole as in pieces of any size. */
#include "spe_sources.h"
#include "support/fuzz.h"

struct outcome {
	uint64_t samples, digest, others, damaged, first_damage;
};

static void add_sample(struct outcome *outcome, const struct spe_sample *s)
{
	const uint64_t words[] = { s->timestamp, s->ip,	 s->addr,    s->phys_addr,
				   s->data_src,	 s->tid, s->latency, s->cpumode };
	struct evc_data_source source = { .size = sizeof(source) };

	evc_data_source_decode(s->data_src, EVC_LAYOUT_MERGED, &source);
	REQUIRE(!source.unknown_bits, source.level);
	REQUIRE(source.flags & (EVC_DATA_LOAD | EVC_DATA_STORE), source.operation);
	outcome->samples++;
	FOR_ARRAY(word, words)
		outcome->digest = outcome->digest * 31 + *word;
}

/* Each piece is a copy, so that a read past its end shows. */
static struct outcome decode(const uint8_t *data, size_t size, size_t each)
{
	static const uint64_t midrs[] = { 0, 0x410fd0c0, 0xc00fac40, 0x480fd060 };
	struct spe_decoder decoder = { .core = { spe_sources_of(midrs[size % 4]), size & 4 } };
	struct outcome outcome = { 0 };
	struct spe_sample sample;

	for (size_t at = 0; at < size; at += each) {
		size_t length = MIN(each, size - at);
		void *piece = malloc(length);

		REQUIRE(piece, "memory");
		spe_feed(&decoder, memcpy(piece, data + at, length), length, at);
		while (spe_next(&decoder, &sample))
			add_sample(&outcome, &sample);
		free(piece);
	}
	spe_break(&decoder);
	REQUIRE(!decoder.damaged || decoder.first_damage < size, "the offset of damage");
	outcome.others = decoder.others;
	outcome.damaged = decoder.damaged;
	outcome.first_damage = decoder.first_damage;
	return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct outcome whole = decode(data, size, size), cut = decode(data, size, 1 + size % 23);

	REQUIRE(!memcmp(&whole, &cut, sizeof(whole)), "pieces");
	return 0;
}
