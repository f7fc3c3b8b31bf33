package com.example.shop;

import com.example.apm.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;

/**
 * The application under observation. Arguments: producer group, connections, and optionally a topic to consume.
 *
 * <p>Commands: {@code stream TOPIC PER_SECOND BYTES}; {@code surge TOPIC THREADS BACKOFF_MS} and {@code replay
 * TOPIC}, both until {@code calm}; and {@code finish}, which answers with the counts.
 */
public final class ShopApplication {
    private static final int REQUEST_THREADS = 48;
    private static final int SURGE_BYTES = 48;
    /** One pull for each message would double the CPU that a run needs. */
    private static final int PULL_INTERVAL_MS = 400;
    /** Cold JVMs on a shared core would fail sends, so a stream starts with these one at a time and then ramps up. */
    private static final int WARM_UP_SENDS = 24;
    private static final double RAMP_NANOS = 8e9;

    private final Map<String, Long> counts = new ConcurrentHashMap<>();
    /** Messages a second and their bytes, by topic. */
    private final Map<String, int[]> streams = new ConcurrentHashMap<>();
    private final List<Thread> workers = new ArrayList<>();
    private final AtomicInteger requestThreadIds = new AtomicInteger();
    /** As in a web server, a request that is turned away sends nothing. */
    private final ThreadPoolExecutor requests = new ThreadPoolExecutor(REQUEST_THREADS, REQUEST_THREADS, 0,
        TimeUnit.SECONDS, new LinkedBlockingQueue<>(100),
        task -> new Thread(task, "http-nio-8080-exec-" + requestThreadIds.incrementAndGet()),
        new ThreadPoolExecutor.DiscardPolicy());
    private final OrderEventPublisher publisher;
    private Runnable calm = () -> { };
    private volatile boolean finishing;

    private ShopApplication(String[] args) throws Exception {
        AppLog log = new AppLog();
        publisher = new OrderEventPublisher(args[0], Integer.parseInt(args[1]), counts, log);
        if (args.length > 2) {
            consume("billing", args[2], PULL_INTERVAL_MS);
        }
        log.write("INFO", ShopApplication.class.getName(), "Started ShopApplication", null);
    }

    public static void main(String[] args) throws Exception {
        Console.serve(new ShopApplication(args)::answer);
    }

    private String answer(String[] words) throws Exception {
        switch (words[0]) {
            case "stream":
                if (streams.put(words[1], new int[] {Integer.parseInt(words[2]), Integer.parseInt(words[3])}) == null) {
                    spawn("dispatcher", () -> stream(words[1]));
                }
                return Console.DONE;
            case "surge":
                surge(words[1], Integer.parseInt(words[2]), Integer.parseInt(words[3]));
                return Console.DONE;
            case "replay":
                calm = consume("reindexer", words[1], 0)::shutdown;
                return Console.DONE;
            case "calm":
                calm.run();
                return Console.DONE;
            case "finish":
                return finish();
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    private DefaultMQPushConsumer consume(String group, String topic, int pullIntervalMs) throws MQClientException {
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer(group);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.setConsumeThreadMin(4);
        consumer.setConsumeThreadMax(4);
        consumer.setPullInterval(pullIntervalMs);
        consumer.subscribe(topic, "*");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            counts.merge("consumed", (long) messages.size(), Long::sum);
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        return consumer;
    }

    /** Poisson arrivals. Those that fall in a pause of this JVM come all at once after it. */
    private void stream(String topic) {
        for (int i = 0; i < WARM_UP_SENDS; i++) {
            publisher.publish(topic, streams.get(topic)[1]);
        }
        long start = System.nanoTime();
        for (long due = start; !finishing; ) {
            int[] stream = streams.get(topic);
            double rate = stream[0] * Math.min(1, 0.1 + (due - start) / RAMP_NANOS);
            due += (long) (-Math.log(1 - ThreadLocalRandom.current().nextDouble()) / rate * 1e9);
            LockSupport.parkNanos(due - System.nanoTime());
            requests.execute(() -> publisher.publish(topic, stream[1]));
        }
    }

    /** Threads that send back to back, as in a batch job, and pause after a failure. */
    private void surge(String topic, int threads, int backoffMs) {
        AtomicBoolean over = new AtomicBoolean();
        calm = () -> over.set(true);
        for (int i = 1; i <= threads; i++) {
            spawn("export-" + i, () -> {
                while (!over.get()) {
                    if (!publisher.publish(topic, SURGE_BYTES)) {
                        LockSupport.parkNanos((long) (ThreadLocalRandom.current().nextDouble(0.5, 1.5) * backoffMs * 1e6));
                    }
                }
            });
        }
    }

    private void spawn(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        workers.add(thread);
        thread.start();
    }

    private String finish() throws InterruptedException {
        finishing = true;
        for (Thread worker : workers) {
            worker.join();
        }
        requests.shutdown();
        requests.awaitTermination(1, TimeUnit.MINUTES);
        return Console.json(counts);
    }
}
