// Draws the front page's charts with the Chart.js that the theme ships.

const COLOURS = ["#a855f7", "#14b8a6"];
const INK = "#7b8494"; // Readable on the light page and on the dark one.
const canvases = document.querySelectorAll(".oh-chart canvas");

JSON.parse(document.getElementById("charts").textContent).forEach(({ kind, labels, series }, index) => {
  const datasets = Object.entries(series).map(([label, data], number) => ({
    label,
    data,
    backgroundColor: COLOURS[number],
    borderColor: COLOURS[number],
    borderWidth: kind === "line" ? 2 : 0,
    pointRadius: 2,
    spanGaps: true,
  }));
  new Chart(canvases[index], {
    type: kind,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: { legend: { position: "bottom", labels: { color: INK, boxWidth: 10, boxHeight: 10 } } },
      scales: {
        x: { grid: { display: false }, ticks: { color: INK, maxRotation: 0, autoSkipPadding: 16 } },
        y: { beginAtZero: true, grid: { color: `${INK}33` }, ticks: { color: INK, precision: 0, maxTicksLimit: 5 } },
      },
    },
  });
});
