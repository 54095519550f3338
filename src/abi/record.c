// SPDX-License-Identifier: MIT
#include "record.h"

/* Most samples have none of these fields, so one test skips them all. */
#define VARIABLE_SIZE_FIELDS                                                                     \
	(PERF_SAMPLE_READ | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_RAW | PERF_SAMPLE_BRANCH_STACK | \
	 PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER)
#define LATE_FIELDS (PERF_SAMPLE_WEIGHT_STRUCT - PERF_SAMPLE_TRANSACTION)
#define PERF_SAMPLE_REGS_ABI_SIMD 4
#define PROT_EXECUTE 4
#define BRANCH_BYTES 24

static size_t bytes_of(uint64_t fields)
{
	return 8 * (size_t)__builtin_popcountll(fields);
}

INLINE void take_word(struct cursor *c, uint64_t present, uint64_t *word)
{
	if (present)
		*word = take64(c);
}

INLINE void take_task(struct cursor *c, struct evc_record *r)
{
	r->pid = (int)take32(c);
	r->tid = (int)take32(c);
}

/* The run of fields that a sample and a trailer have in the same order. */
INLINE void take_sample_id(struct cursor *c, uint64_t fields, struct evc_record *r)
{
	if (fields & PERF_SAMPLE_TID)
		take_task(c, r);
	take_word(c, fields & PERF_SAMPLE_TIME, &r->time);
	take_word(c, fields & PERF_SAMPLE_ADDR, &r->addr);
	take_word(c, fields & PERF_SAMPLE_ID, &r->id);
	take_word(c, fields & PERF_SAMPLE_STREAM_ID, &r->stream_id);
	if (fields & PERF_SAMPLE_CPU) {
		r->cpu = take32(c);
		take32(c);
	}
}

INLINE struct evc_bytes since(const struct cursor *c, const uint8_t *start)
{
	return (struct evc_bytes){ start, c->at - start };
}

INLINE struct evc_bytes take_counts(struct cursor *c, uint64_t format)
{
	const uint8_t *start = c->at;
	uint64_t count = format & PERF_FORMAT_GROUP ? take64(c) : 1;

	take_bytes(c, bytes_of(format &
			       (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)));
	take_array(c, count, 8 + bytes_of(format & (PERF_FORMAT_ID | PERF_FORMAT_LOST)));
	return since(c, start);
}

INLINE struct evc_bytes take_branches(struct cursor *c, uint64_t type)
{
	const uint8_t *start = c->at;
	uint64_t count = take64(c);

	take_bytes(c, bytes_of(type & PERF_SAMPLE_BRANCH_HW_INDEX));
	take_array(c, count, BRANCH_BYTES + bytes_of(type & PERF_SAMPLE_BRANCH_COUNTERS));
	return since(c, start);
}

INLINE struct evc_bytes take_registers(struct cursor *c, uint64_t mask)
{
	const uint8_t *start = c->at;
	uint64_t abi = take64(c);

	if (abi)
		take_bytes(c, bytes_of(mask));
	/* Vector registers and then predicates: how many of each, their widths, and all their
	 * words. */
	if (abi & PERF_SAMPLE_REGS_ABI_SIMD) {
		uint64_t vectors = take64(c), vector_words = take64(c);
		uint64_t predicates = take64(c), predicate_words = take64(c);

		take_array(c, vectors, 8 * MIN(vector_words, (uint64_t)UINT16_MAX));
		take_array(c, predicates, 8 * MIN(predicate_words, (uint64_t)UINT16_MAX));
	}
	return since(c, start);
}

/* The room for a stack is fixed, and followed by how much of it was filled. */
INLINE struct evc_bytes take_stack(struct cursor *c)
{
	struct evc_bytes stack = take_bytes(c, take64(c));
	uint64_t filled = stack.size ? take64(c) : 0;

	if (filled > stack.size)
		c->overrun = true;
	stack.size = filled;
	return stack;
}

INLINE void take_weight(struct cursor *c, bool is_struct, struct evc_record *r)
{
	r->weight = take64(c);
	if (is_struct) {
		r->weight2 = (uint16_t)(r->weight >> 32);
		r->weight3 = (uint16_t)(r->weight >> 48);
		r->weight = (uint32_t)r->weight;
	}
}

INLINE void take_variable_size_fields(struct cursor *c, const struct evc_attr *attr,
				      uint64_t fields, struct evc_record *r)
{
	if (fields & PERF_SAMPLE_READ)
		r->read = take_counts(c, attr_get(attr, ATTR_READ_FORMAT));
	if (fields & PERF_SAMPLE_CALLCHAIN)
		r->callchain = take_array(c, take64(c), 8);
	if (fields & PERF_SAMPLE_RAW)
		r->raw = take_bytes(c, take32(c));
	if (fields & PERF_SAMPLE_BRANCH_STACK)
		r->branches = take_branches(c, attr_get(attr, ATTR_BRANCH_SAMPLE_TYPE));
	if (fields & PERF_SAMPLE_REGS_USER) {
		r->user_regs_mask = attr_get(attr, ATTR_SAMPLE_REGS_USER);
		r->user_regs = take_registers(c, r->user_regs_mask);
	}
	if (fields & PERF_SAMPLE_STACK_USER)
		r->user_stack = take_stack(c);
}

INLINE uint64_t sample_fields(const struct evc_attr *attr)
{
	return attr_get(attr, ATTR_SAMPLE_TYPE) & SAMPLE_KNOWN_FIELDS;
}

INLINE void take_sample(struct cursor *c, const struct evc_attr *attr, struct evc_record *r)
{
	uint64_t fields = sample_fields(attr);

	r->fields = fields;
	r->period = attr_get(attr, ATTR_FREQ) ? 0 : attr_get(attr, ATTR_SAMPLE_PERIOD);
	take_word(c, fields & PERF_SAMPLE_IDENTIFIER, &r->id);
	take_word(c, fields & PERF_SAMPLE_IP, &r->ip);
	take_sample_id(c, fields, r);
	take_word(c, fields & PERF_SAMPLE_PERIOD, &r->period);
	if (fields & VARIABLE_SIZE_FIELDS)
		take_variable_size_fields(c, attr, fields, r);
	if (fields & (PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT))
		take_weight(c, fields & PERF_SAMPLE_WEIGHT_STRUCT, r);
	take_word(c, fields & PERF_SAMPLE_DATA_SRC, &r->data_src);
	if (!(fields & LATE_FIELDS))
		return;
	take_word(c, fields & PERF_SAMPLE_TRANSACTION, &r->transaction);
	if (fields & PERF_SAMPLE_REGS_INTR)
		r->intr_regs = take_registers(c, attr_get(attr, ATTR_SAMPLE_REGS_INTR));
	take_word(c, fields & PERF_SAMPLE_PHYS_ADDR, &r->phys_addr);
	take_word(c, fields & PERF_SAMPLE_CGROUP, &r->cgroup);
	take_word(c, fields & PERF_SAMPLE_DATA_PAGE_SIZE, &r->data_page_size);
	take_word(c, fields & PERF_SAMPLE_CODE_PAGE_SIZE, &r->code_page_size);
	if (fields & PERF_SAMPLE_AUX)
		r->aux = take_bytes(c, take64(c));
}

static void take_file_identity(struct cursor *c, struct evc_record *r)
{
	const struct mmap_build_id *id = take_bytes(c, sizeof(*id)).at;

	if (id && r->misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
		r->build_id = (struct evc_bytes){ id->bytes, MIN(id->size, sizeof(id->bytes)) };
}

/* Before Linux 3.16, and in CentOS 7, the name is where prot is now. No prot begins like text. */
static bool has_prot_and_flags(const struct cursor *c)
{
	return !c->left || *c->at < ' ';
}

static void take_mapping(struct cursor *c, struct evc_record *r)
{
	take_task(c, r);
	r->addr = take64(c);
	r->length = take64(c);
	r->offset = take64(c);
	r->executable = !(r->misc & PERF_RECORD_MISC_MMAP_DATA);
	if (r->type == EVC_RECORD_MMAP2)
		take_file_identity(c, r);
	if (r->type == EVC_RECORD_MMAP2 && has_prot_and_flags(c)) {
		r->executable = take32(c) & PROT_EXECUTE;
		take32(c);
	}
	r->name = take_name(c);
}

/* A field in the body overrides the trailer's, which describes the task that was running. */
static bool decode_other(struct cursor c, uint64_t fields, struct evc_record *r)
{
	struct cursor trailer = c;

	if (bytes_of(fields) > c.left)
		return false;
	c.left -= bytes_of(fields);
	take_bytes(&trailer, c.left);
	take_sample_id(&trailer, fields, r);
	take_word(&trailer, fields & PERF_SAMPLE_IDENTIFIER, &r->id);
	r->fields = fields;

	switch (r->type) {
	case EVC_RECORD_MMAP:
	case EVC_RECORD_MMAP2:
		take_mapping(&c, r);
		r->fields |= PERF_SAMPLE_TID;
		break;
	case EVC_RECORD_COMM:
		take_task(&c, r);
		r->name = take_name(&c);
		r->fields |= PERF_SAMPLE_TID;
		break;
	case EVC_RECORD_FORK:
	case EVC_RECORD_EXIT:
		r->pid = (int)take32(&c);
		r->parent_pid = (int)take32(&c);
		r->tid = (int)take32(&c);
		r->parent_tid = (int)take32(&c);
		take_word(&c, !(fields & PERF_SAMPLE_TIME), &r->time);
		r->fields |= PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
		break;
	case EVC_RECORD_THROTTLE:
	case EVC_RECORD_UNTHROTTLE:
		r->time = take64(&c);
		r->id = take64(&c);
		r->stream_id = take64(&c);
		r->fields |= PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID;
		break;
	case EVC_RECORD_LOST:
		r->id = take64(&c);
		r->lost = take64(&c);
		r->fields |= PERF_SAMPLE_ID;
		break;
	case EVC_RECORD_LOST_SAMPLES:
		r->lost = take64(&c);
		break;
	}
	return !c.overrun;
}

/* If this were inlined, the cursor of a sample would be kept on the stack, not in registers. */
static __attribute__((noinline)) bool decode_non_sample(const struct evc_attr *attr,
							struct evc_record *record)
{
	struct cursor c = { record->bytes.at, record->bytes.size, record->order == EVC_BIG_ENDIAN,
			    false };

	take_header(&c);
	return record->type >= FIRST_TOOL_RECORD || decode_other(c, trailer_fields(attr), record);
}

INLINE bool decode_in_order(const struct evc_attr *attr, bool big_endian, const void *bytes,
			    size_t size, struct evc_record *record)
{
	struct cursor c = { bytes, size, big_endian, false };
	struct perf_event_header header = take_header(&c);

	/* A sample overwrites all of a sample that has the same fields. */
	if (header.type != EVC_RECORD_SAMPLE || record->type != EVC_RECORD_SAMPLE ||
	    record->fields != sample_fields(attr))
		*record = (struct evc_record){ .size = sizeof(*record), .event = EVC_NONE };
	if (header.size < RECORD_HEADER_BYTES || header.size > size)
		return false;
	c.left = header.size - RECORD_HEADER_BYTES;
	record->bytes = (struct evc_bytes){ bytes, header.size };
	record->order = big_endian ? EVC_BIG_ENDIAN : EVC_LITTLE_ENDIAN;
	record->type = header.type;
	record->misc = header.misc;
	if (header.type != EVC_RECORD_SAMPLE)
		return decode_non_sample(attr, record);
	take_sample(&c, attr, record);
	return !c.overrun;
}

/* The decoder is inlined once for each byte order, so that no field has to test the order. */
bool record_decode_over(const struct evc_attr *attr, bool big_endian, const void *bytes,
			size_t size, struct evc_record *record)
{
	return big_endian ? decode_in_order(attr, true, bytes, size, record)
			  : decode_in_order(attr, false, bytes, size, record);
}

bool record_decode(const struct evc_attr *attr, bool big_endian, const void *bytes, size_t size,
		   struct evc_record *record)
{
	record->type = 0;
	return record_decode_over(attr, big_endian, bytes, size, record);
}

int evc_record_decode(const struct evc_attr *attr, enum evc_byte_order order, const void *bytes,
		      size_t size, struct evc_record *record)
{
	struct evc_record ours;

	if (record->size < sizeof(record->size) ||
	    !record_decode(attr, is_big_endian(order), bytes, size, &ours))
		return EVC_INVALID;
	ours.size = record->size;
	memcpy(record, &ours, MIN(ours.size, sizeof(ours)));
	memset((char *)record + MIN(ours.size, sizeof(ours)), 0,
	       ours.size - MIN(ours.size, sizeof(ours)));
	return EVC_OK;
}

static struct word_offsets offsets_of(const struct evc_attr *attr, uint64_t field, uint64_t before,
				      uint64_t behind)
{
	uint64_t fields = attr_get(attr, ATTR_SAMPLE_TYPE);

	if (!(fields & field))
		return (struct word_offsets){ 0 };
	return (struct word_offsets){
		.in_sample = RECORD_HEADER_BYTES + bytes_of(fields & before),
		.in_other = bytes_of(trailer_fields(attr) & (field | behind)),
	};
}

struct word_offsets offsets_of_id(const struct evc_attr *attr)
{
	if (attr_get(attr, ATTR_SAMPLE_TYPE) & PERF_SAMPLE_IDENTIFIER)
		return offsets_of(attr, PERF_SAMPLE_IDENTIFIER, 0, 0);
	return offsets_of(attr, PERF_SAMPLE_ID,
			  PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR,
			  PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU);
}

struct word_offsets offsets_of_time(const struct evc_attr *attr)
{
	return offsets_of(
		attr, PERF_SAMPLE_TIME, PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID,
		PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER);
}
