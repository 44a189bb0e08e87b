// Answers JSON Lines of questions with robots-parser, which NODE_PATH must lead to. See ask.py.
const robotsParser = require("robots-parser");

let robots;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const question = JSON.parse(line);
  if ("body" in question) {
    robots = robotsParser("https://example.com/robots.txt", Buffer.from(question.body, "base64").toString("utf8"));
  }
  // Crawlee takes no answer for allowed.
  console.log(robots.isAllowed(question.url, question.agent) === false ? "disallow" : "allow");
});
