// Runs in each page that the test opens, and evaluates what the test asks.
const problems = (window.problems = []);
window.addEventListener('error', (event) => problems.push(event.message));
window.addEventListener('unhandledrejection', (event) => problems.push(String(event.reason)));
window.addEventListener('mousemove', (event) => {
  window.pageCorner = [event.screenX - event.clientX, event.screenY - event.clientY];
});

for (let reply = null; ;) {
  const asked = await (await fetch('/agent', { method: 'POST', body: JSON.stringify(reply) })).text();
  if (asked.startsWith('/')) {
    location.href = asked;
    break;
  }
  reply = await (async () => ({ value: await window.eval(asked) }))().catch((error) => ({ error: String(error) }));
}
