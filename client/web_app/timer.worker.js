// A hidden tab gets no frames, and its timers are slowed to one a minute. A worker's are not.
setInterval(() => postMessage(null), 50);
