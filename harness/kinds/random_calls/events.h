/* Commands and user events as nodes of a graph, and the host's waits for them. */
#pragma once

#include "kinds/random_calls/builder.h"

bool nodes_have(const struct node_set *set, const struct node *node);
void nodes_add(struct node_set *set, const struct node *node);
void nodes_join(struct node_set *set, const struct node_set *other);
struct node *node_new(struct builder *builder, struct line *line);
/* The node itself, or a later one that stands in for it since its event was released. */
struct node *node_with_event(struct node *node);
/* Its event, which the command gives from now on. */
const struct name *node_event(struct builder *builder, struct node *node);
/* A recent one that has its event, or NULL. */
struct node *node_draw(const struct builder *builder, const char *what);
void note_flush(struct builder *builder, const struct queue_model *queue);
void node_flush(struct builder *builder, const struct node *node);
/* The host has seen `last` end. Adds the checks that were waiting for that. */
void note_end(struct builder *builder, const struct node *last);
void host_finish(struct builder *builder, const struct queue_model *queue);
void host_wait(struct builder *builder, struct node *node);
bool node_conflicts(const struct node *node, struct access access);
