/*
 * The traffic of fm bench between MPI ranks. Rank 0 prints a line for each sample:
 *
 *   sample NS P50 P99 P99.9 LINE_BEFORE LINE_AFTER      (0 for what does not apply)
 *
 * Batches, clock readings and the cache-line bounce mirror the Java harness.
 */
#define _POSIX_C_SOURCE 200809L
#include <mpi.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WINDOW = 64, BURSTS = 15, ROUND_TRIPS = 200, SPINS = 4096, MOST_TIMES = 1 << 22 };

static int rank, ranks, peer, bytes, batch;
static unsigned char *out, *in;
static int64_t *round_trips_ns;
static size_t round_trips;
static _Atomic long *line;

static int64_t now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void fail(const char *why) {
  fprintf(stderr, "rank %d: %s\n", rank, why);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void *allocate(size_t length) {
  void *memory = NULL;
  if (posix_memalign(&memory, 4096, length + 1) != 0) fail("out of memory");
  return memset(memory, 0, length + 1);
}

static int rising(const void *a, const void *b) {
  int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
  return (left > right) - (left < right);
}

/* Returns rank 0's answer on all ranks. */
static int agree(int answer) {
  MPI_Bcast(&answer, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return answer;
}

static void await_line(void) {
  for (unsigned spins = 1; atomic_load_explicit(line, memory_order_acquire) != rank; spins++) {
    if (spins % SPINS == 0) sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
}

/* Returns a bare cache line's one-way time in the median burst. */
static double bounce_ns(void) {
  int64_t bursts_ns[BURSTS];
  MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 0; i < BURSTS; i++) {
    int64_t start = now_ns();
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
      await_line();
      atomic_store_explicit(line, peer, memory_order_release); /* Pairs with await_line. */
    }
    bursts_ns[i] = now_ns() - start;
  }
  qsort(bursts_ns, BURSTS, sizeof *bursts_ns, rising);
  return bursts_ns[BURSTS / 2] / (2.0 * ROUND_TRIPS);
}

/* Naps and bounces until the line's time is within the bounds, or patience runs out. */
static double seek_ns(double least_ns, double most_ns, int64_t *patience_ns) {
  double ns = bounce_ns();
  while (agree((ns < least_ns || ns > most_ns) && *patience_ns > 0)) {
    int64_t start = now_ns();
    for (int i = 0; i < 3; i++) {
      nanosleep(&(struct timespec){.tv_nsec = 50000 + rand() % 950000}, NULL);
    }
    ns = bounce_ns();
    *patience_ns -= now_ns() - start;
  }
  return ns;
}

static void ping_pong(void) {
  int64_t last_sent = 0;
  for (int i = 0; i < batch; i++) {
    if (rank == 0) {
      MPI_Send(out, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
      int64_t sent = now_ns();
      if (i > 0 && round_trips < MOST_TIMES) round_trips_ns[round_trips++] = sent - last_sent;
      last_sent = sent;
    }
    MPI_Recv(in, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(out, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
  }
}

/* Every receive names one buffer, as with the other contenders, so that it stays in the cache. */
static void stream(int sends, int receives) {
  MPI_Request requests[2 * WINDOW];
  for (int left = batch; left > 0; left -= WINDOW) {
    int window = left < WINDOW ? left : WINDOW, count = 0;
    for (int i = 0; receives && i < window; i++) {
      MPI_Irecv(in, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests[count++]);
    }
    for (int i = 0; sends && i < window; i++) {
      MPI_Isend(out, bytes, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests[count++]);
    }
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
  }
  MPI_Barrier(MPI_COMM_WORLD);
}

static void one_way(void) { stream(rank == 0, rank == 1); }

static void two_way(void) { stream(1, 1); }

static void all_reduce(void) {
  for (int i = 0; i < batch; i++) {
    MPI_Allreduce(out, in, bytes / sizeof(double), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
}

/* The root moves on each time, so that no rank runs ahead. */
static void broadcast(void) {
  for (int i = 0; i < batch; i++) {
    int root = (i + 1) % ranks;
    MPI_Bcast(rank == root ? out : in, bytes, MPI_BYTE, root, MPI_COMM_WORLD);
  }
}

static const struct pattern {
  const char *name;
  void (*run_batch)(void);
  int messages_per_step;
} PATTERNS[] = {{"latency", ping_pong, 2},       {"one-way", one_way, 1},
                {"two-way", two_way, 2},         {"all-reduce", all_reduce, 1},
                {"all-reduce-8", all_reduce, 1}, {"broadcast", broadcast, 1},
                {"broadcast-8", broadcast, 1}};

/* Fills memory with so many times the doubles that each rank contributes to a sum. */
static void fill_doubles(void *memory, int times) {
  for (size_t i = 0; i < bytes / sizeof(double); i++) ((double *)memory)[i] = times * (1 + i % 251);
}

static const struct pattern *pattern_named(const char *name) {
  for (size_t i = 0; i < sizeof PATTERNS / sizeof *PATTERNS; i++) {
    if (strcmp(PATTERNS[i].name, name) == 0) return &PATTERNS[i];
  }
  fail("no such case");
  return NULL;
}

/* Runs whole batches for at least this long, and returns the time per message. */
static double run_ns(const struct pattern *pattern, int64_t length_ns) {
  int64_t start = now_ns(), elapsed, messages = 0;
  round_trips = 0;
  do {
    pattern->run_batch();
    messages += (int64_t)batch * pattern->messages_per_step;
    elapsed = now_ns() - start;
  } while (agree(elapsed < length_ns));
  return (double)elapsed / messages;
}

static double percentile_ns(double share) {
  return round_trips == 0 ? 0 : round_trips_ns[(size_t)(share * round_trips)] / 2.0;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (argc != 10) {
    fail("arguments: CASE BYTES BATCH WARMUP_MS SAMPLES SAMPLE_MS LEAST_NS MOST_NS PATIENCE_MS");
  }
  const struct pattern *pattern = pattern_named(argv[1]);
  peer = 1 - rank;
  bytes = atoi(argv[2]);
  batch = atoi(argv[3]);
  int64_t patience_ns = atoll(argv[9]) * 1000000;
  srand(1 + rank);
  out = allocate(bytes);
  in = allocate(bytes);
  round_trips_ns = allocate(rank == 0 ? MOST_TIMES * sizeof *round_trips_ns : 0);
  for (int i = 0; i < bytes; i++) out[i] = 1 + i % 251;
  if (pattern->run_batch == all_reduce) fill_doubles(out, 1);

  MPI_Win window;
  MPI_Aint length;
  int unit;
  char *shared;
  MPI_Win_allocate_shared(rank == 0 ? 512 : 0, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &shared, &window);
  MPI_Win_shared_query(window, 0, &length, &unit, &shared);
  line = (_Atomic long *)(shared + 256 - (uintptr_t)shared % 128);
  if (rank == 0) atomic_store(line, 0);

  run_ns(pattern, atoll(argv[4]) * 1000000);
  for (int sample = atoi(argv[5]); sample > 0; sample--) {
    double before_ns = ranks > 2 ? 0 : seek_ns(atof(argv[7]), atof(argv[8]), &patience_ns);
    double ns = run_ns(pattern, atoll(argv[6]) * 1000000);
    double after_ns = ranks > 2 ? 0 : bounce_ns();
    if (rank == 0) {
      qsort(round_trips_ns, round_trips, sizeof *round_trips_ns, rising);
      printf("sample %f %f %f %f %f %f\n", ns, percentile_ns(0.5), percentile_ns(0.99),
             percentile_ns(0.999), before_ns, after_ns);
    }
  }
  if (pattern->run_batch == all_reduce) fill_doubles(out, ranks);
  if (rank == 1 && memcmp(in, out, bytes) != 0) fail("the payload arrived wrong or not at all");
  MPI_Win_free(&window);
  MPI_Finalize();
  return 0;
}
