/* SPDX-License-Identifier: MIT */
/* Gathers what read.c finds in the text, and lays it out in the packed form. */
#ifndef PACKER_H
#define PACKER_H

#include "map.h"
#include "packed.h"
#include "text.h"

struct string_pool {
	struct text text;
	struct map offsets;
};

struct packer {
	struct arena *arena;
	VEC(struct packed_model) models;
	VEC(struct packed_pattern) patterns;
	VEC(struct packed_table) tables;
	VEC(struct packed_facts) facts;
	VEC(struct packed_metric) metrics;
	VEC(struct event_name_entry *) names;
	VEC(uint8_t) codes; /* one for each event */
	struct string_pool strings, labels;
	struct map fact_indexes, names_by_text;
	/*
	 * Tables share nothing, and each has copies of its events. That is twice the size, but a
	 * CPU then needs few blocks of a cache.
	 */
	bool by_table;
	const struct catalog *authority; /* or NULL */
	struct catalog_model model;	 /* the last */
	struct catalog_table table;
};

/* authority.c: these take what the authority says. False if it has the event on another PMU. */
void correct_table(const struct packer *packer, struct catalog_table *table);
bool correct_event(const struct packer *packer, struct catalog_event *event);

/* A pattern or a table belongs to the last model, and an event or a metric to the last table. */
void pack_model(struct packer *packer, const struct catalog_model *model);
void pack_pattern(struct packer *packer, const char *glob, uint32_t rank);
void pack_table(struct packer *packer, const struct catalog_table *table);

/* False if the table has an event of that name already. */
bool pack_event(struct packer *packer, const struct catalog_event *event);

/* Describes the last event. */
void pack_description(struct packer *packer, const struct catalog_event *event);

void pack_metric(struct packer *packer, const struct catalog_metric *metric);
void pack_metric_threshold(struct packer *packer, const char *formula);
void pack_metric_description(struct packer *packer, const char *description);

const struct catalog *pack_finish(struct packer *packer, struct arena *arena, size_t *size);

#endif
