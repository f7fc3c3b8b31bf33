package com.example.orders;

import com.example.apm.Console;
import com.example.apm.Ledger;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The application under observation: senders of numbered records, and consumers.
 *
 * <p>Its counts never go to the log. It uses only client methods that every release from 2.2 has.
 */
public final class OrderService {
    static final String ACKNOWLEDGED = "/srv/lab/acknowledged";
    private static final String NO_TAG = "*";
    private static final int POLL_MS = 500;
    private static final int BETWEEN_COMMITS_MS = 250;
    private static final int LAST_DELIVERIES_MS = 1500;
    private static final Logger LOG = LoggerFactory.getLogger(OrderService.class);

    private final Properties settings = new Properties();
    private final List<KafkaProducer<String, String>> producers = new CopyOnWriteArrayList<>();
    private final List<Thread> senders = new ArrayList<>();
    /** The group of each. A listener that is taken out closes its consumer and ends. */
    private final Map<Thread, String> listeners = new ConcurrentHashMap<>();
    private final List<ScheduledExecutorService> streams = new ArrayList<>();
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> processed = ConcurrentHashMap.newKeySet();
    private final Map<String, Long> failures = new ConcurrentHashMap<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong consumed = new AtomicLong();
    private final AtomicLong commitFailures = new AtomicLong();
    private final AtomicLong longestSenderGap = new AtomicLong();
    private final AtomicLong longestDelivery = new AtomicLong();
    private Callable<String> calm = () -> Console.DONE;
    private volatile boolean sending = true;
    private volatile boolean paused;
    private volatile long processingMillis;

    public static void main(String[] args) throws Exception {
        OrderService service = new OrderService();
        load(service.settings, args[0]);
        service.start();
        Console.serve(service::handle);
    }

    private void start() {
        LOG.info("Starting OrderService");
        startConsumers();
        for (int i = 0; i < number("producers"); i++) {
            startProducer(clientConfig("producer."));
        }
        LOG.info("Started OrderService");
    }

    private void startConsumers() {
        for (int i = 0; i < number("consumers"); i++) {
            join(settings.getProperty("consumer.group.id"), settings.getProperty("topic"));
        }
    }

    private void join(String group, String topic) {
        Properties config = clientConfig("consumer.");
        config.put("group.id", group);
        config.put("key.deserializer", StringDeserializer.class.getName());
        config.put("value.deserializer", StringDeserializer.class.getName());
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(config);
        Thread listener = new Thread(() -> consume(consumer, group, topic), "order-listener-" + listeners.size());
        listeners.put(listener, group);
        listener.start();
    }

    private void closeConsumers(Predicate<String> ofGroup) throws InterruptedException {
        List<Thread> before = new ArrayList<>(listeners.keySet());
        listeners.values().removeIf(ofGroup);
        for (Thread listener : before) {
            if (!listeners.containsKey(listener)) {
                listener.join();
            }
        }
    }

    private String handle(String[] command) throws Exception {
        switch (command[0]) {
            case "send":
                for (int i = 0; i < number("senders"); i++) {
                    int index = i;
                    senders.add(new Thread(() -> send(index), "order-sender-" + i));
                    senders.get(i).start();
                }
                return Console.DONE;
            case "stream":
                streams.add(stream(startProducer(clientConfig("producer.")),
                        command[1], Integer.parseInt(command[2]), Integer.parseInt(command[3])));
                return Console.DONE;
            case "delay":
                processingMillis = Long.parseLong(command[1]);
                return Console.DONE;
            case "pause":
            case "resume":
                paused = command[0].equals("pause");
                return Console.DONE;
            case "renew":
                closeConsumers(group -> true);
                startConsumers();
                return Console.DONE;
            case "join":
                join(command[1], command[2]);
                return Console.DONE;
            case "leave":
                closeConsumers(command[1]::equals);
                return Console.DONE;
            case "add-producer":
                addProducer(command[1], Integer.parseInt(command[2]), Integer.parseInt(command[3]), command[4]);
                return Console.DONE;
            case "calm":
                return calm.call();
            case "failed":
                return Long.toString(failed());
            case "finish":
                return finish();
            case "close":
                closeConsumers(group -> true);
                return finish();
            default:
                throw new IllegalArgumentException(command[0]);
        }
    }

    /** One record in flight at a time, unless "callbacks" is set. A failed record is logged and not sent again. */
    private void send(int index) {
        KafkaProducer<String, String> producer = producers.get(index % number("producers"));
        Integer partition = flag("pinned") ? index : null;
        long period = 1000L * number("senders") / number("rate");
        sleep(period * index / number("senders"));
        AtomicLong lastAck = new AtomicLong(now());
        Runnable noteGap = () -> longestSenderGap.accumulateAndGet(now() - lastAck.getAndSet(now()), Math::max);
        while (sending) {
            long began = now();
            long id = nextOrder();
            ProducerRecord<String, String> record = order(settings.getProperty("topic"), partition, id, number("size"));
            if (flag("callbacks")) {
                sendWithCallback(producer, record, id, noteGap);
            } else {
                sendAndWait(producer, record, id, noteGap);
            }
            sleep(began + period - now());
        }
        noteGap.run();
    }

    /** A producer like the first but for the settings in a file. It sends until "calm". */
    private void addProducer(String topic, int rate, int size, String file) throws IOException {
        Properties config = clientConfig("producer.");
        load(config, file);
        KafkaProducer<String, String> producer = startProducer(config);
        ScheduledExecutorService scheduler = stream(producer, topic, rate, size);
        calm = () -> {
            stop(scheduler);
            producer.close();
            return Console.DONE;
        };
    }

    private ScheduledExecutorService stream(KafkaProducer<String, String> producer, String topic, int rate, int size) {
        ScheduledExecutorService scheduler =
                Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "scheduling-1"));
        scheduler.scheduleWithFixedDelay(() -> {
            long id = nextOrder();
            sendWithCallback(producer, order(topic, null, id, size), id, () -> { });
        }, 0, 1_000_000 / rate, TimeUnit.MICROSECONDS);
        return scheduler;
    }

    private static void stop(ScheduledExecutorService scheduler) throws InterruptedException {
        scheduler.shutdown();
        scheduler.awaitTermination(2, TimeUnit.MINUTES);
    }

    private long nextOrder() {
        return number("first_order") + sent.incrementAndGet();
    }

    private KafkaProducer<String, String> startProducer(Properties config) {
        config.put("key.serializer", StringSerializer.class.getName());
        config.put("value.serializer", StringSerializer.class.getName());
        KafkaProducer<String, String> producer = new KafkaProducer<>(config);
        producers.add(producer);
        return producer;
    }

    private static ProducerRecord<String, String> order(String topic, Integer partition, long id, int size) {
        char[] padding = new char[size];
        Arrays.fill(padding, 'x');
        return new ProducerRecord<>(topic, partition, null, id + " " + new String(padding));
    }

    private void sendAndWait(
            KafkaProducer<String, String> producer, ProducerRecord<String, String> record, long id, Runnable onAck) {
        try {
            producer.send(record).get();
            acknowledge(record, id);
            onAck.run();
        } catch (ExecutionException | InterruptedException | KafkaException e) {
            fail(id, e);
        }
    }

    private void sendWithCallback(
            KafkaProducer<String, String> producer, ProducerRecord<String, String> record, long id, Runnable onAck) {
        try {
            producer.send(record, (metadata, error) -> {
                if (error == null) {
                    acknowledge(record, id);
                    onAck.run();
                } else {
                    fail(id, error);
                }
            });
        } catch (KafkaException e) {
            fail(id, e);
        }
    }

    private void acknowledge(ProducerRecord<String, String> record, long id) {
        acknowledged.add(id);
        Ledger.note("sent", record.topic(), NO_TAG, Long.toString(id));
    }

    private void fail(long id, Exception error) {
        Throwable cause = error instanceof ExecutionException ? error.getCause() : error;
        failures.merge(cause.getClass().getSimpleName(), 1L, Long::sum);
        LOG.error("Failed to send order {}", id, error);
    }

    private long failed() {
        return failures.values().stream().mapToLong(n -> n).sum();
    }

    private void consume(KafkaConsumer<String, String> consumer, String group, String topic) {
        boolean manualCommit = "false".equals(settings.getProperty("consumer.enable.auto.commit"));
        Ledger.note("subscribed", group, topic, NO_TAG);
        consumer.subscribe(Collections.singletonList(topic));
        long lastCommit = now();
        while (listeners.containsKey(Thread.currentThread())) {
            if (paused) {
                consumer.pause(consumer.assignment());
            } else if (!consumer.paused().isEmpty()) {
                consumer.resume(consumer.paused());
            }
            try {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(POLL_MS))) {
                    sleep(processingMillis);
                    String id = record.value().split(" ")[0];
                    Ledger.note("consumed", group, id);
                    if (processed.add(group + " " + id)) {
                        longestDelivery.accumulateAndGet(System.currentTimeMillis() - record.timestamp(), Math::max);
                    }
                    if (consumed.incrementAndGet() % 500 == 0) {
                        LOG.info("Processed order at {}-{}@{}", record.topic(), record.partition(), record.offset());
                    }
                }
            } catch (KafkaException e) {
                LOG.error("Poll failed", e);
                sleep(1000);
            }
            if (manualCommit && now() - lastCommit >= BETWEEN_COMMITS_MS) {
                try {
                    consumer.commitSync();
                } catch (KafkaException e) {
                    commitFailures.incrementAndGet();
                    LOG.error("Failed to commit offsets", e);
                }
                lastCommit = now();
            }
        }
        consumer.close();
    }

    /** Stops sending, writes the acknowledged numbers to a file and returns the counters. */
    private String finish() throws Exception {
        sending = false;
        for (Thread sender : senders) {
            sender.join();
        }
        for (ScheduledExecutorService scheduler : streams) {
            stop(scheduler);
        }
        producers.forEach(KafkaProducer::flush);
        sleep(LAST_DELIVERIES_MS);
        try (PrintWriter out = new PrintWriter(ACKNOWLEDGED)) {
            acknowledged.forEach(out::println);
        }
        long retried = 0;
        for (KafkaProducer<String, String> producer : producers) {
            for (Map.Entry<MetricName, ? extends Metric> metric : producer.metrics().entrySet()) {
                MetricName name = metric.getKey();
                if (name.group().equals("producer-metrics") && name.name().equals("record-retry-total")) {
                    retried += ((Number) metric.getValue().metricValue()).longValue();
                }
            }
        }
        return String.format(
                "{\"producer\":{\"sent\":%d,\"ok\":%d,\"failed\":%d,\"retried\":%d,\"longest_gap_ms\":%d,"
                        + "\"failures\":%s},\"consumer\":{\"consumed\":%d,\"consumed_again\":%d,"
                        + "\"commit_exceptions\":%d,\"longest_delivery_ms\":%d}}",
                sent.get(), acknowledged.size(), failed(), retried,
                longestSenderGap.get(), Console.json(failures), consumed.get(),
                consumed.get() - processed.size(), commitFailures.get(), longestDelivery.get());
    }

    private Properties clientConfig(String prefix) {
        Properties config = new Properties();
        config.put("bootstrap.servers", settings.getProperty("bootstrap"));
        for (String key : settings.stringPropertyNames()) {
            if (key.startsWith(prefix)) {
                config.put(key.substring(prefix.length()), settings.getProperty(key));
            }
        }
        return config;
    }

    private static void load(Properties into, String file) throws IOException {
        try (FileReader reader = new FileReader(file)) {
            into.load(reader);
        }
    }

    private boolean flag(String key) {
        return Boolean.parseBoolean(settings.getProperty(key));
    }

    private int number(String key) {
        return Integer.parseInt(settings.getProperty(key));
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    private static void sleep(long millis) {
        try {
            if (millis > 0) {
                Thread.sleep(millis);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
