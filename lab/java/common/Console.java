package com.example.apm;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How the lab steers a client program: one command a line in, one line of JSON out. */
public final class Console {
    public static final String DONE = "{}";

    public interface Handler {
        String answer(String[] words) throws Exception;
    }

    /** Never returns. A command that fails ends the process, which the lab reports. */
    public static void serve(Handler handler) {
        try {
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                System.out.println("reply " + (line.equals("ping") ? DONE : handler.answer(line.split(" "))));
            }
        } catch (Exception e) {
            e.printStackTrace();
        }
        Runtime.getRuntime().halt(1);
    }

    public static String json(Map<String, Long> counts) {
        return new TreeMap<>(counts).entrySet().stream()
            .map(count -> "\"" + count.getKey() + "\":" + count.getValue())
            .collect(Collectors.joining(",", "{", "}"));
    }
}
