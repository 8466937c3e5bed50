package appraise

// What phrases signal about a computational experiment.
const (
	computing cue = 1 << iota
	dataFollows
	dataPrecedes
	metric
	baselineFollows
	baselinePrecedes
)

var experimentBook = lazily(table{
	computing: `
		dataset*|benchmark*|baselines|algorithm*|transformer*|llm|llms|pretraining|architecture*
		neural network*
		language|diffusion|generative model*
		machine|deep|reinforcement learning`,
	dataFollows: `
		train*|pretrain*|evaluate*|test*|tuned|experiments|evaluation ~4 on
		tokens from|of
		datasets|benchmarks|corpora|tasks :|including
		datasets|benchmarks|corpora ~1 such as`,
	dataPrecedes: `dataset|datasets|benchmark|benchmarks|corpus`,
	metric: `
		accuracy|perplexity|f1|bleu|rouge|auc|auroc|auprc|rmse|mse|mae|psnr|ssim|lpips|fid|fvd|miou|iou|ndcg|mrr|wer|mpjpe
		validation|test loss|error
		exact match
		success|error|win rate
		mean average precision
		precision and recall`,
	baselineFollows: `
		outperform*|surpass*
		compare* ~3 with|to|against
		baselines :|including|are|include
		baselines ~1 such as`,
	baselinePrecedes: `baseline|baselines`,
})

var (
	notNames    = newWordSet(`table tables figure figures fig section sec appendix eq equation algorithm theorem gpu gpus nvidia`)
	plainRivals = newWordSet(`vanilla standard dense naive plain`)
)
