package com.example.orders;

import com.example.apm.Console;
import java.io.FileReader;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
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
 * The application under observation: synchronous senders of numbered records, and consumers.
 *
 * <p>Its counts never go to the log. It uses only client methods that every release from 2.2 has.
 */
public final class OrderService {
    static final String ACKNOWLEDGED = "/srv/lab/acknowledged";
    private static final Logger LOG = LoggerFactory.getLogger(OrderService.class);

    private final Properties settings = new Properties();
    private final List<KafkaProducer<String, String>> producers = new ArrayList<>();
    private final List<Thread> senders = new ArrayList<>();
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> processed = ConcurrentHashMap.newKeySet();
    private final Map<String, Long> failures = new ConcurrentHashMap<>();
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong consumed = new AtomicLong();
    private final AtomicLong commitFailures = new AtomicLong();
    private final AtomicLong longestSenderGap = new AtomicLong();
    private final AtomicLong longestDelivery = new AtomicLong();
    private volatile boolean sending = true;
    private volatile long processingMillis;

    public static void main(String[] args) throws Exception {
        OrderService service = new OrderService();
        try (FileReader reader = new FileReader(args[0])) {
            service.settings.load(reader);
        }
        service.start();
        Console.serve(service::handle);
    }

    private void start() {
        LOG.info("Starting OrderService");
        for (int i = 0; i < number("consumers"); i++) {
            Properties config = clientConfig("consumer.");
            config.put("key.deserializer", StringDeserializer.class.getName());
            config.put("value.deserializer", StringDeserializer.class.getName());
            KafkaConsumer<String, String> consumer = new KafkaConsumer<>(config);
            new Thread(() -> consume(consumer), "order-listener-" + i).start();
        }
        for (int i = 0; i < number("producers"); i++) {
            Properties config = clientConfig("producer.");
            config.put("key.serializer", StringSerializer.class.getName());
            config.put("value.serializer", StringSerializer.class.getName());
            producers.add(new KafkaProducer<>(config));
        }
        LOG.info("Started OrderService");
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
            case "delay":
                processingMillis = Long.parseLong(command[1]);
                return Console.DONE;
            case "finish":
                return finish();
            default:
                throw new IllegalArgumentException(command[0]);
        }
    }

    /** One record in flight at a time. A failed record is logged and not sent again. */
    private void send(int index) {
        KafkaProducer<String, String> producer = producers.get(index % producers.size());
        Integer partition = Boolean.parseBoolean(settings.getProperty("pinned")) ? index : null;
        long period = 1000L * number("senders") / number("rate");
        char[] padding = new char[number("size")];
        Arrays.fill(padding, 'x');
        sleep(period * index / number("senders"));
        long lastAck = now();
        while (sending) {
            long began = now();
            long id = sent.incrementAndGet();
            String value = id + " " + new String(padding);
            try {
                producer.send(new ProducerRecord<>(settings.getProperty("topic"), partition, null, value)).get();
                acknowledged.add(id);
                longestSenderGap.accumulateAndGet(now() - lastAck, Math::max);
                lastAck = now();
            } catch (ExecutionException | InterruptedException | KafkaException e) {
                Throwable cause = e instanceof ExecutionException ? e.getCause() : e;
                failures.merge(cause.getClass().getSimpleName(), 1L, Long::sum);
                LOG.error("Failed to send order {}", id, e);
            }
            sleep(began + period - now());
        }
        longestSenderGap.accumulateAndGet(now() - lastAck, Math::max);
    }

    private void consume(KafkaConsumer<String, String> consumer) {
        boolean manualCommit = "false".equals(settings.getProperty("consumer.enable.auto.commit"));
        consumer.subscribe(Collections.singletonList(settings.getProperty("topic")));
        long lastCommit = now();
        while (true) {
            try {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(500))) {
                    sleep(processingMillis);
                    if (processed.add(record.value().split(" ")[0])) {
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
            if (manualCommit && now() - lastCommit >= 250) {
                try {
                    consumer.commitSync();
                } catch (KafkaException e) {
                    commitFailures.incrementAndGet();
                    LOG.error("Failed to commit offsets", e);
                }
                lastCommit = now();
            }
        }
    }

    /** Stops sending, writes the acknowledged numbers to a file and returns the counters. */
    private String finish() throws Exception {
        sending = false;
        for (Thread sender : senders) {
            sender.join();
        }
        sleep(1500);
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
                sent.get(), acknowledged.size(), failures.values().stream().mapToLong(n -> n).sum(), retried,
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
