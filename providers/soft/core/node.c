// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/node.h"

#include "core/card_changes.h"

void node_init(struct node *node, pthread_key_t is_inside, struct observer *observer)
{
	for (uint32_t index = 0; index < ENDPOINTS; index++) {
		struct engine *engine = &node->engines[index];

		lock_init(&engine->lock);
		engine->node = node;
		engine->endpoint.fabric = &node->fabric;
		engine->endpoint.index = (uint8_t)index;
		engine->next_look = NEVER;
		engine->umem_port = index < DATA_ENDPOINTS ? &node->pins.ports[index] : NULL;
	}
	for (size_t i = 0; i < ARRAY_SIZE(node->shared_doorbells); i++)
		lock_init(&node->shared_doorbells[i].lock);
	pins_init(&node->pins);
	pthread_mutex_init(&node->host.lock, NULL);
	node->host.is_inside = is_inside;
	node->engine_count = 1;
	node->observer = observer;
	STORE(node->fabric.is_awake, true, RELAXED);
}

void node_set_nic(struct node *node, const struct nic *model)
{
	const struct card_changes *changes = &node->fabric.description.changes;

	node->own_card = card_in_full(model->card);
	node->own_nic = *model;
	node->own_nic.card = &node->own_card;
	card_change_limits(&node->own_nic, &node->own_card, changes);
	card_take_features(&node->own_nic, &node->own_card, changes);
	node->nic = &node->own_nic;
}

void node_lock(struct node *node)
{
	lock_acquire(&cm_engine(node)->lock);
	for_each_bit(index, data_engines(node))
		lock_acquire(&node->engines[index].lock);
	node->is_stopped = true;
}

void node_unlock(struct node *node)
{
	node->is_stopped = false;
	for_each_bit(index, data_engines(node))
		lock_release(&node->engines[index].lock);
	lock_release(&cm_engine(node)->lock);
}

void node_use_engine(struct node *node, uint32_t index)
{
	while (node->engine_count <= index) {
		lock_acquire(&node->engines[node->engine_count].lock);
		node->engines[0].endpoint.shares_rings = true;
		node->engines[node->engine_count].endpoint.shares_rings = true;
		STORE(node->engine_count, node->engine_count + 1, RELEASE);
	}
}

void engine_look_by(struct engine *engine, int64_t time)
{
	if (time >= engine->next_look)
		return;
	engine->next_look = time;
	fabric_wake(&engine->node->fabric);
}

void engine_start_timer(struct engine *engine, struct timer *timer, int64_t ns,
			void (*fire)(struct timer *timer))
{
	timer_start(&engine->timers, timer, clock_now() + ns, fire);
	engine_look_by(engine, timer->due);
}

void explain(const struct node *node, const char *format, ...)
{
	va_list arguments;

	if (!node->observer->explain)
		return;
	va_start(arguments, format);
	node->observer->explain(node->observer, format, arguments);
	va_end(arguments);
}

void narrate(const struct node *node, const char *format, ...)
{
	va_list arguments;

	if (!node->observer->narrate)
		return;
	va_start(arguments, format);
	node->observer->narrate(format, arguments);
	va_end(arguments);
}
